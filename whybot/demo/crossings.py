"""The road-crossing agent as a decider, and a log of its steps with their goals and triggers."""

import itertools
import random
import shutil
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier

from db import NotFoundError
from whybot.demo.road import LONGEST_CROSSING, MOVES, SENSES, Road, View, learn
from whybot.home import Home
from whybot.ingest.actuals import record_actuals
from whybot.ingest.records import Actual, Record
from whybot.ingest.scoring import record
from whybot.onboarding import registry

NAME = "demo-frog"
PRACTICE, WATCHED = 40_000, 400
# How sharply the agent's ratings, which add up to 1, follow the values that it learned.
TEMPERATURE = 1.5

Crossing = tuple[list[tuple[View, str]], str | None]


def install(home: Home, folder: Path) -> None:
    try:
        home.log.versions.find(NAME)
    except NotFoundError:
        values = learn(PRACTICE)
        crossings = [_cross(values, seed) for seed in range(WATCHED)]
        seen = [view for steps, _ in crossings for view, _ in steps]
        pd.DataFrame(seen, columns=SENSES).to_csv(folder / "road.csv", index=False)
        joblib.dump(_policy(values), folder / "frog.joblib")
        shutil.copyfile(Path(__file__).with_name("frog.yaml"), folder / "frog.yaml")
        _log(home, folder, crossings)


def _cross(values: dict[View, list[float]], seed: int) -> Crossing:
    road, steps, ending = Road(random.Random(seed), column=seed % 3 + 1), [], None
    while not ending and road.time < LONGEST_CROSSING:
        steps.append((road.view(), list(MOVES)[int(np.argmax(values.get(road.view(), [0])))]))
        ending = road.step(steps[-1][1])
    return steps, ending


def _policy(values: dict[View, list[float]]) -> Pipeline:
    """The table of values as a fully grown tree, which gives the same ratings and also has some for unseen views."""
    rows = [(*view, action) for view in values for action in MOVES]
    table, ratings = (
        pd.DataFrame(rows, columns=[*SENSES, "action"]),
        softmax(np.array(list(values.values())) / TEMPERATURE, axis=1),
    )
    encoder = make_column_transformer(
        (OrdinalEncoder(), make_column_selector(dtype_exclude="number")), remainder="passthrough"
    )
    policy = make_pipeline(encoder, DecisionTreeClassifier(random_state=0))
    return policy.fit(table[list(SENSES)], table["action"], decisiontreeclassifier__sample_weight=ratings.ravel())


def _log(home: Home, folder: Path, crossings: list[Crossing]) -> None:
    """One crossing that shows every action, and one that ends badly."""
    varied = next(one for one in crossings if one[1] == "home" and {action for _, action in one[0]} == set(MOVES))
    failed = next(one for one in crossings if one[1] == "hit" and len(one[0]) > 2)
    numbers, records = itertools.count(1), []
    for name, (steps, _) in {"first crossing": varied, "second crossing": failed}.items():
        for before, (view, action) in zip([None, *steps], steps, strict=False):
            goal, trigger = _intention(before, view, action)
            inputs = dict(zip(SENSES, view, strict=True))
            records.append(
                Record(decision_id=str(next(numbers)), subject_id=name, inputs=inputs, goal=goal, trigger=trigger)
            )
    version, _ = registry.add(home.log, folder / "frog.yaml")
    ids, _ = record(home, NAME, records)
    record_actuals(home, version, [Actual(decision_id=ids[-1], actual="hit")])


def _intention(before: tuple[View, str] | None, view: View, action: str) -> tuple[str, str | None]:
    """The step's goal, and what had just happened that bears on it."""
    next_lane, own_lane, *_, home = view
    if action == "forward":
        was_held_up = before is not None and before[1] != "forward" and before[0][0] == 1 and next_lane > 1
        return "advance", "the square ahead had just come free" if was_held_up else None
    if action == "wait":
        return "stay_safe", "a lorry was about to reach the square ahead" if next_lane == 1 else None
    if own_lane == 1 or action != home:
        return "stay_safe", "a lorry was about to reach my square" if own_lane == 1 else None
    return "line_up", None
