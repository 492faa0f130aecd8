"""Text and names as words."""

import re

_JOINTS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_|(?<=\D)\.(?=\D)")


def spaced(name: str) -> str:
    """debt_to_income and DebtToIncome are both "debt to income"."""
    return " ".join(_JOINTS.sub(" ", name).lower().split()) or name
