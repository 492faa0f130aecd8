"""A bag of made-up footballs, and two decisions about them."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd

from whybot.home import Home
from whybot.ingest.records import Record
from whybot.ingest.scoring import record
from whybot.onboarding import registry

NAME = "demo-football"
BAG = 600


def install(home: Home, folder: Path) -> None:
    random = np.random.RandomState(0)
    bag = {
        "size": random.normal(21, 0.4, BAG).round(1),
        "shape": random.choice(["even", "a little uneven", "lopsided"], BAG, p=[0.6, 0.3, 0.1]),
        "pressure": random.normal(12.5, 1.5, BAG).clip(8, 16).round(1),
        "games_used": random.poisson(2, BAG),
    }
    pd.DataFrame(bag).to_csv(folder / "balls.csv", index=False)
    for name in ("football.py", "football.yaml"):
        shutil.copyfile(Path(__file__).with_name(name), folder / name)
    registry.add(home.log, folder / "football.yaml")
    ball = {"size": 21.1, "shape": "even", "games_used": 1}
    pressures = {"B1": 10.5, "B2": 13.5}
    record(home, NAME, [Record(decision_id=id_, inputs=ball | {"pressure": psi}) for id_, psi in pressures.items()])
