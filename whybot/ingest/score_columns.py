"""The columns of a table that hold the scores which the application got."""

from collections.abc import Callable

import numpy as np

from actions.versions.decider import Decider
from ciu_core.values import Floats
from whybot.files.formats.source import REPORTED_SCORE, loosely
from whybot.files.numbers import Numbers, holds_numbers
from whybot.files.table import Chunk, Table
from whybot.ingest.records import RecordError
from whybot.ingest.reported_scores import is_rounding, meaning_of_one, score_names

MOST_TRIED = 500


def score_columns(decider: Decider) -> dict[str, str | None]:
    """Each name that such a column may have, with the class that it scores. The model's own columns come first."""
    spec, space, one = decider.spec, decider.explainer.space, meaning_of_one(decider)
    taken = set(map(loosely, [*space.names, *space.columns, *spec.features, spec.target or ""]))
    named = {"score": one, REPORTED_SCORE: one, **{f"score_{name}": name for name in score_names(decider)}}
    return {column: name for column, name in named.items() if loosely(column) not in taken}


class ScoreColumns:
    def __init__(self, decider: Decider, table: Table) -> None:
        self._decider, self._names = decider, score_names(decider)
        present = {column: name for column, name in score_columns(decider).items() if column in table}
        self.columns = {name: column for column, name in present.items() if name}
        """The column of each class that has one. The plainer name gives way to the more exact."""
        self._numbers, self._is_in_doubt = Numbers(table, self.columns.values()), "score" in self.columns.values()

    def read(self, chunk: Chunk, replay: Callable[[list[int]], Floats]) -> Floats | None:
        """`replay` gives the model's scores for some of the rows."""
        if self._is_in_doubt and any(map(str.strip, chunk.columns["score"].to_pylist())):
            self._is_in_doubt = False
            if self._is_something_else(chunk, replay):
                self.columns = {name: column for name, column in self.columns.items() if column != "score"}
        if not self.columns:
            return None
        reported = np.full((len(chunk.lines), len(self._names)), np.nan)
        for name, column in self.columns.items():
            reported[:, self._names.index(name)] = self._read(chunk, column)
        return reported

    def _read(self, chunk: Chunk, column: str) -> Floats:
        return np.asarray(self._numbers.read(chunk, column).to_numpy(zero_copy_only=False))

    def _is_something_else(self, chunk: Chunk, replay: Callable[[list[int]], Floats]) -> bool:
        """Many things are called a score: a grade, a bureau's figure, a rating. Those do not go with the model's."""
        if not holds_numbers(chunk.columns["score"]):
            return True
        given = self._read(chunk, "score")
        if not (rows := np.flatnonzero(~np.isnan(given))[:MOST_TRIED].tolist()):
            return False
        explainer, place = self._decider.explainer, self._names.index(meaning_of_one(self._decider) or "")
        try:
            given, own = given[rows], replay(rows)[:, place]
        except RecordError as error:
            raise RecordError(rows[error.position], error, error.column) from None
        # A probability that is written as a percentage is not something else, but a mistake.
        if explainer.model.probabilistic and np.mean((given < 0) | (given > 100)) > 0.5:
            return True
        seen = (
            np.array([0, 1]) if explainer.model.probabilistic else np.append(explainer.reference.scores[:, place], own)
        )
        is_outside = np.mean((given < seen.min()) | (given > seen.max())) > 0.5
        fewest, least_correlation = (3, 0.9) if is_outside else (20, 0.5)
        if len(given) < fewest or len(set(given.tolist())) < 3 or not np.ptp(own):
            return False
        is_unrelated = abs(np.corrcoef(given, own)[0, 1]) < least_correlation
        return bool(is_unrelated and is_rounding(self._decider, given, own).mean() < 0.25)
