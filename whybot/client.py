"""Logging decisions from the operator's application, over HTTP."""

import json
import math
from collections.abc import Mapping
from datetime import date
from typing import Any, Self

import httpx

from whybot.errors import WhybotError


class Client:
    """Records decisions in a running whybot.

    >>> Client("http://127.0.0.1:8000", key).record("loans", {"income": 41000}, decision_id="1042")
    """

    def __init__(self, url: str, key: str, *, timeout: float = 30) -> None:
        self._http = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=timeout)

    def record(
        self,
        decider: str,
        inputs: Mapping[str, Any],
        *,
        decision_id: str | int | None = None,
        subject_id: str | int | None = None,
        decided_at: date | str | None = None,
        decision: Any = None,
        decided_by: str | None = None,
        goal: str | None = None,
        trigger: str | None = None,
    ) -> str:
        """Log one decision and give its id. Once this returns, the decision is on disk."""
        details = {"decision_id": decision_id, "subject_id": subject_id, "decided_at": decided_at, "decision": decision}
        details |= {"decided_by": decided_by, "goal": goal, "trigger": trigger}
        record = {name: _plain(value) for name, value in details.items()}
        record["inputs"] = {str(name): _plain(value) for name, value in inputs.items()}
        body = json.dumps({"decider": decider, "decisions": [record]})
        try:
            response = self._http.post("api/decisions", content=body, headers={"Content-Type": "application/json"})
        except httpx.HTTPError as error:
            raise WhybotError(f"whybot at {self._http.base_url} did not answer: {error}") from error
        if not response.is_success:
            raise WhybotError(f"whybot refused the decision ({response.status_code}): {response.text[:1000]}")
        return str(response.json()["decision_ids"][0])

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _plain(value: Any) -> Any:
    """NumPy and pandas scalars as JSON takes them, without importing either."""
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, date):
        return value.isoformat()
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and math.isnan(value) else value
