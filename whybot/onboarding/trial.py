"""A spec's model, run on its reference data."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from actions.spec import Spec, SpecError
from actions.spec.checks import check_columns
from actions.spec.explainers import without_target
from actions.versions import cost
from actions.versions.decider import Decider
from actions.versions.models import Blob, model_of, outputs_of
from actions.versions.processes.pool import POOL
from ciu_core import InputError, ModelError
from ciu_core.assembly import model_table
from ciu_core.models import Model
from whybot.console import console
from whybot.errors import WhybotError
from whybot.files.reference import Column, Spellings, read_reference
from whybot.onboarding import agreement, model_files
from whybot.onboarding.level_order import with_levels
from whybot.onboarding.served_classes import with_classes
from whybot.onboarding.spellings import as_the_model_spells
from whybot.settings import Settings

MOST_HELD_OUT = 10_000
_TYPES = (
    ". It is given numbers, text and booleans, with NaN for a gap. A date comes as text, for the pipeline to convert, "
    "and a column as a pandas category only if the model records it as one, or it is given `levels`"
)


@dataclass(frozen=True)
class Trial:
    decider: Decider
    """Its spec has full paths, and whatever else was found out that a load must know."""
    file: Blob
    attachments: dict[str, Blob]
    data: pd.DataFrame
    seconds_per_row: float


@contextmanager
def blaming(data: Path) -> Iterator[None]:
    try:
        yield
    except (InputError, ModelError) as error:
        hint = _TYPES if str(error).startswith("the model raised") else ""
        raise WhybotError(f"the model does not work on {data}: {str(error).rstrip('.')}{hint}") from error


def run(spec: Spec, folder: Path, settings: Settings, searched: Sequence[Path] = ()) -> Trial:
    """`folder` is the spec's own. `searched` are folders in which the model may find modules that it does not list."""
    POOL.limit(settings.timeout, settings.model_memory)
    spec = model_files.with_full_paths(spec, folder)
    file, attachments = model_files.read_files(spec, folder)
    data_path = model_files.file_at(folder, spec.data, "data")
    runner = model_files.load(spec, file, attachments, searched)
    with blaming(data_path):
        model = model_of(spec, runner, lenient=True)
        data = read_reference(data_path, model, spec, partial(as_the_model_spells, model))
        check_columns(spec, model, list(data.columns))
        inputs, target = model_table(model, without_target(spec, data)), data[spec.target] if spec.target else None
        spec = with_levels(with_classes(spec, model, model.typed(inputs)[0], target), runner, data)
        if not spec.model_file:
            # It may now be asked for another output.
            runner = model_files.load(spec, file, attachments)
        model = model_of(spec, runner)
        per_row = cost.seconds_per_row(spec, model, data, settings.timeout)
    most_scored = cost.most_scored(per_row, settings.timeout)
    held_out = _held_out(spec, folder, model, data, min(MOST_HELD_OUT, most_scored))
    with blaming(data_path):
        decider = Decider(
            spec,
            model,
            data,
            lambda: held_out,
            outputs_of(spec, attachments),
            most_probes=cost.most_probes(per_row, settings.timeout),
            most_scored=most_scored,
        )
        agreement.check(decider.explainer, without_target(spec, data), has_cutoff=bool(spec.cutoff or spec.bands))
        decider.try_out()
    if model.graded and model.traits.labels and not decider.explainer.model.graded:
        console.print(
            "The model's own `predict` does not follow its scores, so whybot goes by its choices alone, which tell "
            "less. If you decide by a line on its score, give that as the `cutoff`."
        )
    return Trial(decider, file, attachments, data, per_row)


def _held_out(spec: Spec, folder: Path, model: Model, data: pd.DataFrame, most: int) -> pd.DataFrame | None:
    if not spec.held_out:
        return None

    def as_in_the_data(inputs: pd.DataFrame, others: Spellings) -> dict[str, Column]:
        return {
            name: max([inputs[name], *spelt], key=lambda one: one.isin(data[name].dropna().unique()).sum())
            for name, spelt in others.items()
            if name in data
        }

    path = model_files.file_at(folder, spec.held_out, "held_out")
    with blaming(path):
        table = read_reference(path, model, spec, as_in_the_data, most)
    if spec.target not in table:
        raise SpecError(("held_out",), f"expected a table with the column {spec.target!r}")
    return table
