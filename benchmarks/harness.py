"""What the benchmarks share: one thread, fair timing, and ordinary pipelines on the public tables."""

import argparse
import statistics
import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

Item = TypeVar("Item")

TARGETS = {
    "german_credit": "credit_risk",
    "hmeq": "outcome",
    "adult_sample": "income",
    "titanic": "survived",
    "ames_housing": "sale_price",
}


def start(description: str | None) -> Path | None:
    """Read the options, and keep to one thread. Gives the folder of tables, if one was named."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, help=f"a folder with {', '.join(f'{name}.csv' for name in TARGETS)}")
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    folder: Path | None = parser.parse_args().data
    return folder


def read(folder: Path, name: str) -> tuple[pd.DataFrame, "pd.Series[Any]"]:
    table = pd.read_csv(folder / f"{name}.csv")
    return table.drop(columns=TARGETS[name]), table[TARGETS[name]]


def pipeline(estimator: Any) -> Pipeline:
    numbers = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
    texts = make_pipeline(
        SimpleImputer(strategy="constant", fill_value="missing"),
        OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")), (texts, make_column_selector(dtype_exclude="number"))
    )
    return make_pipeline(columns, estimator)


def models(*, regression: bool = False) -> dict[str, Any]:
    return {
        "random forest": (RandomForestRegressor if regression else RandomForestClassifier)(random_state=0),
        "gradient boosting": (GradientBoostingRegressor if regression else GradientBoostingClassifier)(random_state=0),
        "linear": Ridge() if regression else LogisticRegression(max_iter=1000),
        "MLP": (MLPRegressor if regression else MLPClassifier)(max_iter=100, random_state=0),
    }


def scaled(name: str, estimator: Any) -> Any:
    return make_pipeline(StandardScaler(), estimator) if name in ("linear", "MLP") else estimator


def seconds(function: Callable[..., object], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - started


def race(rivals: Sequence[Callable[[Item], object]], items: Iterable[Item]) -> list[float]:
    """Each rival's median milliseconds. They take turns on each item, so a slow spell of the machine hits them all."""
    times = [[seconds(rival, item) for rival in rivals] for item in items]
    return [1000 * statistics.median(column) for column in zip(*times, strict=True)]


def row(*cells: object) -> None:
    print(
        "| "
        + " | ".join(
            f"{cell:.3g}"
            if isinstance(cell, float) and cell < 1000
            else f"{cell:.0f}"
            if isinstance(cell, float)
            else str(cell)
            for cell in cells
        )
        + " |",
        flush=True,
    )


def heading(*names: str) -> None:
    print()
    row(*names)
    print("|" + "---|" * len(names))
