"""The library's front door."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ciu_core.case import Case
from ciu_core.combination import differs, pare
from ciu_core.concepts import resolve
from ciu_core.curves import trace
from ciu_core.errors import InputError
from ciu_core.explanation import Contrast, Explanation
from ciu_core.features import Feature, Floats
from ciu_core.models import Estimator, Model
from ciu_core.probes import grid
from ciu_core.reference import SCORED_ROWS, Reference, spread_out
from ciu_core.rule import Cutoff, Result, Rule
from ciu_core.space import Row, Space
from ciu_core.survey import Survey


class Explainer:
    """Explains a model's decisions against reference data, usually the table that it was trained on.

    >>> explainer = Explainer(model, X, concepts={"size": ["height", "width"]})
    >>> explainer.explain(X.iloc[[0]], outcome="yes").to_frame()

    An explainer keeps nothing between calls, so threads can share one.
    """

    def __init__(
        self,
        model: Any,
        data: pd.DataFrame,
        *,
        concepts: Mapping[str, Sequence[str]] | None = None,
        cutoff: Cutoff | None = None,
    ) -> None:
        self.model: Model = model if isinstance(model, Model) else Estimator(model)
        table = _model_columns(self.model, data)
        known = self.model.categories
        self.space = Space(tuple(Feature.infer(name, table[name], known.get(name)) for name in table.columns))
        self.concepts = resolve(concepts or {}, self.space)
        rows = self.space.encode_reference(table)
        scored = rows[spread_out(len(rows), SCORED_ROWS)]
        frame = self.space.frame(scored)
        if cutoff is None and isinstance(self.model, Estimator):
            self.model, cutoff = _own_rule(self.model, frame)
        self.rule = Rule(self.model.outcomes)
        if cutoff is not None:
            outcome = self.model.outcomes[self.rule.position(cutoff.outcome)]
            self.rule = Rule(self.model.outcomes, Cutoff(outcome, cutoff.at_least))
        self.reference = Reference(self.space, rows, scored, self.model.scores(frame))
        columns = zip(self.space.features, self.reference.sorted_columns, strict=True)
        self._probes = [grid(feature, values, len(rows)) for feature, values in columns]

    def decide(self, rows: Sequence[Row]) -> list[Result]:
        """Run the whole decision rule on each row.

        >>> explainer.decide([{"height": 2.0, "width": 1.5}])[0].outcome
        """
        if not rows:
            return []
        space, matrix = self.space.encode([self.space.read(row) for row in rows])
        return self.rule.results(self.model.scores(space.frame(matrix)))

    def survey(self, row: Row) -> Survey:
        """Probe the model around one case. Keep the survey to ask several things about the case for the price of one.

        >>> survey = explainer.survey(row)
        >>> survey.explain("yes"), survey.curve("height")
        """
        inputs = self.space.read(row)
        space, matrix = self.space.encode([inputs])
        case = Case(self.model, self.rule, space, matrix[0])
        scores, curves = trace(case, self._probes)
        return Survey(case, inputs, scores, curves, self.concepts, self.reference)

    def explain(self, row: Row, outcome: Any = None) -> Explanation:
        """Importance, utility and influence of each feature and concept, for `outcome` or else the one decided.

        >>> explainer.explain(row, outcome="yes")["height"].importance
        """
        return self.survey(row).explain(outcome)

    def contrast(self, row: Row, outcome: Any, foil: Any) -> Contrast:
        """Why `outcome` rather than `foil`.

        >>> explainer.contrast(row, "no", "yes").leads
        """
        return self.survey(row).contrast(outcome, foil)

    def needed_changes(self, row: Row, other: Row) -> list[str]:
        """Of the features in which two rows differ, a set that gives `row` the outcome of `other`, with none to spare.

        >>> explainer.needed_changes(declined_today, approved_last_year)
        """
        space, rows = self.space.encode([self.space.read(row), self.space.read(other)])
        case = Case(self.model, self.rule, space, rows[0])
        wanted = case.decide(rows[1:])[0][0]

        def judge(candidates: Floats) -> tuple[NDArray[np.bool_], Floats]:
            outcomes, scores = case.decide(candidates)
            return outcomes == wanted, scores[:, wanted]

        changed = differs(pare(case.x, rows[1:], judge)[0], case.x)
        return [name for name, is_changed in zip(space.names, changed, strict=True) if is_changed]


def _model_columns(model: Model, data: pd.DataFrame) -> pd.DataFrame:
    if not isinstance(data, pd.DataFrame):
        raise InputError(f"data: expected a DataFrame, got {type(data).__name__}")
    if data.empty:
        raise InputError("data: the reference table is empty")
    table = data.rename(columns=str)
    if table.columns.has_duplicates:
        raise InputError(f"data: more than one column is named {table.columns[table.columns.duplicated()][0]!r}")
    names = model.inputs(list(table.columns))
    if missing := [name for name in names if name not in table]:
        raise InputError(f"data: the model needs columns that the table lacks: {', '.join(missing)}")
    return table[names]


def _own_rule(model: Estimator, frame: pd.DataFrame) -> tuple[Estimator, Cutoff | None]:
    """The scores and cutoff by which an estimator really picks a class, which is not always the likeliest one."""
    if not model.outcomes:
        return model, None
    built_in = model.own_cutoff()
    cutoff = Cutoff(*built_in) if built_in else None
    choices = model.choices(frame).tolist()
    candidates = [model]
    if model.probabilistic and hasattr(model.estimator, "decision_function"):
        candidates.append(Estimator(model.estimator, "decision_function"))
    for candidate in candidates:
        results = Rule(model.outcomes, cutoff).results(candidate.scores(frame))
        # A tie may be broken either way.
        if all(
            result.outcome == choice or result.scores[str(result.outcome)] == result.scores.get(choice)
            for result, choice in zip(results, choices, strict=True)
        ):
            return candidate, cutoff
    # Nothing that it scores by gives its choices, so explain the choices themselves.
    return Estimator(model.estimator, "predict"), None
