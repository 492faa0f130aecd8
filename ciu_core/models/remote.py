"""A model behind HTTP: MLflow's `/invocations`, or the Open Inference Protocol of KServe, MLServer and Triton."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import httpx
import numpy as np
import pandas as pd

from ciu_core.errors import ModelError
from ciu_core.models.function import Function

_DATATYPES = {"f": "FP64", "i": "INT64", "u": "INT64", "b": "BOOL"}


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


class Remote(Function):
    def __init__(self, endpoint: Endpoint, outcomes: Sequence[Any] = ()) -> None:
        super().__init__(self._in_batches, outcomes)
        self._endpoint = endpoint
        self._http = httpx.Client(timeout=endpoint.timeout)

    def _in_batches(self, table: pd.DataFrame) -> list[Any]:
        ask = self._mlflow if self._endpoint.protocol == "mlflow" else self._open_inference
        size = self._endpoint.batch
        return [row for start in range(0, len(table), size) for row in ask(table.iloc[start : start + size])]

    def _mlflow(self, table: pd.DataFrame) -> Any:
        reply = self._post({"dataframe_split": {"columns": list(table.columns), "data": _cells(table).tolist()}})
        return reply["predictions"] if isinstance(reply, dict) else reply

    def _open_inference(self, table: pd.DataFrame) -> Any:
        endpoint, cells = self._endpoint, _cells(table)
        if endpoint.tensor:
            whole = {"name": endpoint.tensor, "shape": list(table.shape), "datatype": endpoint.datatype}
            body: dict[str, Any] = {"inputs": [{**whole, "data": cells.ravel().tolist()}]}
        else:
            inputs = [
                self._column(name, table[name].dtype, cells[:, i].tolist()) for i, name in enumerate(table.columns)
            ]
            body = {"inputs": inputs, "parameters": {"content_type": "pd"}}
        if endpoint.output:
            body["outputs"] = [{"name": endpoint.output}]
        if not (outputs := self._post(body).get("outputs")):
            raise ModelError(f"the model at {endpoint.url} gave no `outputs`; is the protocol right?")
        output = next((one for one in outputs if one["name"] == endpoint.output), outputs[-1])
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
                raise ModelError(
                    f"the model's token is to be in the variable {endpoint.token_variable}, which is not set"
                )
            headers["Authorization"] = f"Bearer {os.environ[endpoint.token_variable].strip()}"
        try:
            response = self._http.post(endpoint.url, json=body, headers=headers)
        except httpx.TimeoutException:
            raise ModelError(f"the model at {endpoint.url} did not answer within {endpoint.timeout:g} s") from None
        except httpx.HTTPError as error:
            raise ModelError(f"the model at {endpoint.url} cannot be reached: {error}") from None
        if not response.is_success:
            raise ModelError(f"the model at {endpoint.url} answered {response.status_code}: {response.text[:300]}")
        return response.json()


def _cells(table: pd.DataFrame) -> Any:
    """JSON has no NaN, so a gap travels as null."""
    return np.where(table.isna(), np.array(None), table.astype(object).to_numpy())
