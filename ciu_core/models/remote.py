"""A model behind HTTP: MLflow's `/invocations`, or the Open Inference Protocol of KServe, MLServer and Triton."""

import copy
import os
import time
from dataclasses import dataclass
from typing import Any, Literal

import httpx
import numpy as np
import pandas as pd

from ciu_core.errors import ModelAwayError, ModelError, ServerError
from ciu_core.runners.base import Runner, Traits

_DATATYPES = {"f": "FP64", "i": "INT64", "u": "INT64", "b": "BOOL"}
# Seconds before each further try, when the server is busy or failing.
PAUSES = (0.05, 0.25)
_ERRORS = {**dict.fromkeys((400, 404, 413, 422), ModelError), 500: ServerError}


@dataclass(frozen=True)
class Endpoint:
    """Where a model is served.

    >>> Endpoint("http://127.0.0.1:8080/v2/models/loans/infer", "oip", output="predict_proba")
    """

    url: str
    protocol: Literal["mlflow", "oip"] = "mlflow"
    timeout: float = 10
    """Seconds to wait for each request."""
    batch: int = 2000
    """The most rows in one request."""
    token_variable: str | None = None
    """The environment variable that holds a bearer token, which is thus never stored."""
    output: str | None = None
    """For "oip", the output to ask for."""
    tensor: str | None = None
    """For "oip", the name of the one input that takes the whole table; by default each column is an input."""
    datatype: Literal["FP32", "FP64"] = "FP64"


class Remote(Runner):
    """`labels` names the output that gives the model's own choices, beside the endpoint's scores."""

    def __init__(self, endpoint: Endpoint, labels: str | None = None) -> None:
        self.traits = Traits(scores=(endpoint.output or "",), labels=labels)
        self._endpoint = endpoint
        self._http = httpx.Client(timeout=endpoint.timeout)
        self._filled = pd.DataFrame()

    def meeting(self, reference: pd.DataFrame) -> Runner:
        runner = copy.copy(self)
        runner._filled = reference.bfill()[:1]
        return runner

    def _run(self, output: str, table: pd.DataFrame) -> list[Any]:
        # A server works out a column's type from its values. So that a row's score does not depend on its company, a
        # batch in which some column is empty gets one more row, which has them all.
        can_fill = len(self._filled) and self._endpoint.batch > 1 and table.isna().any(axis=None)
        size, rows = self._endpoint.batch - bool(can_fill), []
        for start in range(0, len(table), size):
            part = table.iloc[start : start + size]
            sent = pd.concat([part, self._filled]) if can_fill and part.isna().all().any() else part
            given = self._mlflow(sent) if self._endpoint.protocol == "mlflow" else self._open_inference(output, sent)
            if len(given) != len(sent):
                raise ModelError(f"the model at {self._endpoint.url} gave {len(given)} results for {len(sent)} rows")
            rows += given[: len(part)]
        return rows

    def _mlflow(self, table: pd.DataFrame) -> Any:
        reply = self._post({"dataframe_split": {"columns": list(table.columns), "data": _cells(table).tolist()}})
        return reply["predictions"] if isinstance(reply, dict) else reply

    def _open_inference(self, wanted: str, table: pd.DataFrame) -> Any:
        endpoint, cells = self._endpoint, _cells(table)
        if endpoint.tensor:
            whole = {"name": endpoint.tensor, "shape": list(table.shape), "datatype": endpoint.datatype}
            body: dict[str, Any] = {"inputs": [{**whole, "data": cells.ravel().tolist()}]}
        else:
            inputs = [
                self._column(name, table[name].dtype, cells[:, i].tolist()) for i, name in enumerate(table.columns)
            ]
            body = {"inputs": inputs, "parameters": {"content_type": "pd"}}
        if wanted:
            body["outputs"] = [{"name": wanted}]
        if not (outputs := self._post(body).get("outputs")):
            raise ModelError(f"the model at {endpoint.url} gave no `outputs`; is the protocol right?")
        output = next((one for one in outputs if one["name"] == wanted), outputs[-1])
        return np.array(output["data"]).reshape(len(table), -1).tolist()

    def _column(self, name: str, dtype: Any, data: list[Any]) -> dict[str, Any]:
        kind = (dtype.categories.dtype if isinstance(dtype, pd.CategoricalDtype) else dtype).kind
        datatype = self._endpoint.datatype if kind == "f" else _DATATYPES.get(kind, "BYTES")
        column = {"name": name, "shape": [len(data), 1], "datatype": datatype, "data": data}
        return {**column, "parameters": {"content_type": "str"}} if datatype == "BYTES" else column

    def _post(self, body: dict[str, Any]) -> Any:
        endpoint, headers = self._endpoint, {}
        if endpoint.token_variable:
            if endpoint.token_variable not in os.environ:
                raise ModelAwayError(
                    f"the model's token is to be in the variable {endpoint.token_variable}, which is not set"
                )
            headers["Authorization"] = f"Bearer {os.environ[endpoint.token_variable].strip()}"
        for pause in (*PAUSES, None):
            try:
                response = self._http.post(endpoint.url, json=body, headers=headers)
            except httpx.TimeoutException:
                late = f"the model at {endpoint.url} did not answer within {endpoint.timeout:g} s"
                raise ModelAwayError(late) from None
            except httpx.HTTPError as error:
                raise ModelAwayError(f"the model at {endpoint.url} cannot be reached: {error}") from None
            if pause is None or not (response.is_server_error or response.status_code == 429):
                break
            time.sleep(pause)
        if not response.is_success:
            kind = _ERRORS.get(response.status_code, ModelAwayError)
            raise kind(f"the model at {endpoint.url} answered {response.status_code}: {response.text[:300]}")
        try:
            return response.json()
        except ValueError:
            raise ModelAwayError(f"what answers at {endpoint.url} gave no JSON, so it is not the model") from None


def _cells(table: pd.DataFrame) -> Any:
    """JSON has no NaN, so a gap travels as null."""
    return np.where(table.isna(), np.array(None), table.astype(object).to_numpy())
