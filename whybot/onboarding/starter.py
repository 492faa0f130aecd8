"""The first spec for a model: it works as it is, and its comments show what to add."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from actions.spec import FeatureSpec
from actions.spec.labels import is_personal, tidy
from actions.spec.schema import NAME_PATTERN
from actions.versions.decider import Decider
from ciu_core import Feature
from whybot.console import console
from whybot.errors import WhybotError
from whybot.onboarding.first_trial import Told, first_trial

_WELCOME = "accept accepted admitted approve approved creditworthy eligible good granted hired paid repaid survived"
_UNWELCOME = "bad decline declined default defaulted denied deny fraud fraudulent refused reject rejected"

_UNITS = {
    name: name for name in ("years", "months", "weeks", "days", "hours", "minutes", "kg", "km", "cm", "ft", "miles")
}
_UNITS |= {"sqft": "sq ft", "sqm": "sqm", "pct": "%", "percent": "%", "usd": "$", "eur": "€", "gbp": "£"}

_templates = Environment(
    loader=PackageLoader("whybot.onboarding", "."),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def _scalar(value: object) -> str:
    """A YAML scalar that any YAML reader takes for the same text."""
    text = str(value)
    is_word = text.lower() in ("yes", "no", "y", "n", "on", "off", "true", "false", "null")
    is_plain = re.fullmatch(r"[A-Za-z_][\w ./-]*(?<! )", text, re.ASCII) and not is_word
    return text if is_plain else json.dumps(text, ensure_ascii=not text.isprintable())


def _number(value: float) -> str:
    return np.format_float_positional(value, trim="-")


_templates.filters.update(yaml=_scalar, tidy=tidy)


def starter_spec(
    source: str, data_path: Path, name: str, target: str | None, out: Path, told: Told | None = None
) -> str:
    """`source` is a model's file, "file.py:function", or the address of a served model."""
    if not re.fullmatch(NAME_PATTERN, name):
        raise WhybotError(f"--name: expected letters, digits, '-', '_' or '.', and at most 64 of them, got {name!r}")
    if Path(source).suffix.lower() in (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl"):
        raise WhybotError(f"{source} is a table, and the model comes first: whybot init MODEL DATA")
    spec, tried = first_trial(source, data_path, name, target, out.resolve().parent, told or Told())
    decider, data = tried.decider, tried.data
    labels = {outcome: decider.labels.outcome(outcome) for outcome in decider.outcomes}
    favourable, lookups = _favourable(labels), _lookups(decider)
    if labels and not favourable:
        console.print(
            "Mark the outcome that people hope for as `favourable`, so that answers can say what helped or hurt."
        )
    if target and labels and not any(decider.real(value) for value in data[target].dropna().unique()):
        classes = ", ".join(decider.classes[:10])
        raise WhybotError(
            f"--target: expected the column that is predicted, but {target!r} holds none of {classes}. If the model "
            "only numbers its classes, leave this out, and then give `classes` and `target` in the spec"
        )
    return _templates.get_template("starter.yaml.j2").render(
        spec=spec,
        explainer=decider.explainer,
        outcomes=labels,
        favourable=favourable,
        described={
            one.name: _described(decider, one, lookups.get(one.name)) for one in decider.explainer.space.features
        },
        personal=[
            name
            for name in data.columns
            if is_personal(name)
            and name not in (*decider.explainer.space.names, *decider.explainer.space.columns, target)
        ],
    )


def _described(decider: Decider, feature: Feature, source: str | None) -> str:
    """What can be told of a feature from its name and the data, as YAML."""
    *words, last = tidy(feature.name).split()
    has_unit = words and last in _UNITS and feature.kind != "category" and words[-1] not in ("per", "of")
    # A bare "garage" would be taken for the whole name wherever a garage is spoken of.
    words += ["area"] if has_unit and last.startswith("sq") and len(words) == 1 else []
    keys = {"label": _scalar(" ".join(words if has_unit else [*words, last]).removesuffix(" in"))}
    keys |= {"unit": _scalar(_UNITS[last])} if has_unit else {}
    if levels := decider.spec.features.get(feature.name, FeatureSpec()).levels:
        keys["levels"] = f"[{', '.join(_scalar(one) if isinstance(one, str) else json.dumps(one) for one in levels)}]"
    keys |= {"protected": "true"} if decider.limits[feature.name].change == "never" else {}
    keys |= {"grows_with_time": "true"} if decider.limits[feature.name].year and "protected" not in keys else {}
    codes = [
        f"{_number(code)}: {_scalar(decider.labels.knowing([feature]).value(feature.name, code))}"
        for code in feature.special_seen
    ]
    keys |= {"special": "{" + ", ".join(codes) + "}"} if codes else {}
    keys |= {"derived": f"{{lookup: {_scalar(source)}}}"} if source else {}
    return "{" + ", ".join(f"{key}: {value}" for key, value in keys.items()) + "}"


def _lookups(decider: Decider) -> dict[str, str]:
    """Each number that is only a category's code, with that category. Varied apart, they make cases that cannot be."""
    space, rows, found = decider.explainer.space, decider.explainer.reference.rows, {}
    counts = pd.DataFrame(rows).nunique(dropna=False).tolist()
    for place in np.flatnonzero(space.is_category & (np.array(counts) > 2)).tolist():
        alike = (other for other, count in enumerate(counts) if count == counts[place] <= len(rows) / 20)
        for other in (one for one in alike if not space.is_category[one]):
            if len(pd.DataFrame(rows[:, [place, other]]).drop_duplicates()) == counts[place]:
                found[space.names[other]] = space.names[place]
    return found


def _favourable(labels: dict[str, str]) -> str | None:
    """The outcome that people hope for, where the names leave no doubt."""

    def leaning(label: str) -> int:
        word = label.lower().removeprefix("not ").removeprefix("loan ")
        return ((word in _WELCOME.split()) - (word in _UNWELCOME.split())) * (-1 if label.startswith("not ") else 1)

    welcome = [outcome for outcome, label in labels.items() if leaning(label) > 0]
    return welcome[0] if len(welcome) == 1 else None
