"""Any callable on a DataFrame."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pandas as pd

from ciu_core.runners.base import Runner


class Function(Runner):
    def __init__(self, function: Callable[[pd.DataFrame], Any]) -> None:
        self._function = function

    def _run(self, output: str, table: pd.DataFrame) -> Any:
        return self._function(table)
