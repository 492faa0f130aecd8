"""Made-up models of an American football: how well it throws, how well it meets the rules, and whether it is picked."""

from typing import Any

import numpy as np
import pandas as pd

_SHAPES = {"even": 1.0, "a little uneven": 0.8, "lopsided": 0.4}


def throwability(balls: pd.DataFrame) -> Any:
    """A slightly soft ball is the easiest to grip."""
    grip = np.exp(-(((balls["pressure"] - 10.5) / 3) ** 2))
    fit = np.exp(-(((balls["size"] - 21) / 1.5) ** 2))
    return 100 * grip * fit * balls["shape"].map(_SHAPES).fillna(0)


def compliance(balls: pd.DataFrame) -> Any:
    """The rules ask for 12.5 to 13.5 PSI."""
    beyond = np.maximum((balls["pressure"] - 13).abs() - 0.5, 0)
    return 100 * np.exp(-2 * beyond)


def pick(balls: pd.DataFrame) -> Any:
    return 1 / (1 + np.exp((55 - throwability(balls) + 2 * balls["games_used"]) / 10))
