"""Concepts: named sets of features that vary together, and the search for their range."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ciu_core.budget import Budget
from ciu_core.case import Case, with_values
from ciu_core.curves import Curves
from ciu_core.errors import InputError, about
from ciu_core.features import Feature
from ciu_core.reference import SAMPLE_ROWS, middles
from ciu_core.space import Space
from ciu_core.values import Floats

MAX_DEPTH = 20
SWEEPS = 5
SWEEP_POINTS = 6
FEWEST_SAMPLED = 4


@dataclass(frozen=True)
class Concept:
    name: str
    members: tuple[str, ...]
    positions: tuple[int, ...]
    """The features under this concept, at any depth."""


class Extent(NamedTuple):
    low: float
    high: float
    mean: float


def resolve(definitions: Mapping[str, Sequence[str]], space: Space) -> dict[str, Concept]:
    """Check the definitions, and order them so that each concept comes after those within it."""
    concepts: dict[str, Concept] = {}

    def positions(name: str, path: tuple[str, ...]) -> tuple[int, ...]:
        if name in space:
            return (space.position(name),)
        if name not in definitions:
            raise InputError(f"concept {path[-1]!r} lists {name!r}, which is neither a feature nor a concept")
        if name in path:
            raise InputError(f"concept {name!r} contains itself: {' > '.join((*path, name))}")
        if len(path) >= MAX_DEPTH:
            raise InputError(f"concept {path[0]!r} is nested more than {MAX_DEPTH} deep")
        if name not in concepts:
            members = definitions[name]
            if isinstance(members, str) or not len(members):
                raise InputError(f"concept {name!r}: expected a list of features or concepts, got {members!r}")
            below = {position for member in members for position in positions(member, (*path, name))}
            concepts[name] = Concept(name, tuple(members), tuple(sorted(below)))
        return concepts[name].positions

    for name in definitions:
        with about("concepts", name):
            if name in space:
                raise InputError(f"concept {name!r} has the name of a feature")
            positions(name, ())
    return concepts


@dataclass
class _Climb:
    """The search for one end of one concept's range. A height is the score, or for the low end its negative."""

    concept: Concept
    sign: int
    point: Floats
    height: float

    def consider(self, rows: Floats, scores: Floats) -> None:
        heights = self.sign * scores
        if len(heights) and heights.max() > self.height:
            self.point, self.height = rows[heights.argmax()], float(heights.max())

    def jumps(self, tried: Mapping[int, tuple[Floats, Floats]]) -> Floats:
        """From the values and scores of each member tried alone: the best move, the best two together, and so on."""
        moves = [
            (float((self.sign * y).max()), p, values[(self.sign * y).argmax()]) for p, (values, y) in tried.items()
        ]
        moves = sorted((move for move in moves if move[0] > self.height), key=lambda move: -move[0])
        rows = np.tile(self.point, (len(moves), 1))
        for rank, (_, position, value) in enumerate(moves):
            rows[rank:, position] = value
        return rows


def _rows_in_a_sweep(concepts: Mapping[str, Concept], space: Space) -> int:
    """For each end of each concept, each member has its points, its codes and gap, and one jump."""
    members = [space.features[position] for one in concepts.values() for position in one.positions]
    return 2 * sum(SWEEP_POINTS + len(one.special_seen) + one.has_gaps + 1 for one in members)


def most_rows(concepts: Mapping[str, Concept], space: Space) -> int:
    """The most that a search gives the model if nothing holds it back."""
    jumps = 2 * sum(len(one.positions) for one in concepts.values())
    return len(concepts) * SAMPLE_ROWS + jumps + SWEEPS * _rows_in_a_sweep(concepts, space)


def search(case: Case, concepts: Mapping[str, Concept], curves: Curves, column: int) -> dict[str, Extent]:
    """Each concept's range of one score.

    This is coordinate ascent, from the best of the members' own curves and of a fixed sample of reference rows, so the
    probes grow with the number of members and not with their combinations.
    """
    if not concepts:
        return {}

    def run(batches: Sequence[Floats]) -> list[Floats]:
        scores = case.scores(np.concatenate(batches))[:, column]
        return np.split(scores, np.cumsum([len(batch) for batch in batches])[:-1])

    own, sample, space = float(curves.own[column]), case.decider.reference.sample, case.decider.space
    climbs = [_Climb(concept, sign, case.x, sign * own) for concept in concepts.values() for sign in (1, -1)]
    members = {position for concept in concepts.values() for position in concept.positions}
    alone = {position: (curves.of(position)[0], curves.of(position)[1][:, column]) for position in members}
    jumps = [climb.jumps({p: alone[p] for p in climb.concept.positions}) for climb in climbs]
    sweeps, budget = SWEEPS, Budget(case.decider.most_probes)
    if budget.allows(wanted := most_rows(concepts, space)) < wanted:
        # The last jumps are those with the most moves.
        jumps = [rows[-budget.allows(len(case.x), 0.25, each=len(climbs), least=1) :] for rows in jumps]
        budget.spent = sum(map(len, jumps))
        sweeps = budget.allows(SWEEPS, 0.5, each=_rows_in_a_sweep(concepts, space))
        budget.spent += sweeps * _rows_in_a_sweep(concepts, space)
        sample = sample[middles(len(sample), budget.allows(len(sample), each=len(concepts), least=FEWEST_SAMPLED))]
    sampled = [np.where(np.isin(np.arange(len(case.x)), one.positions), sample, case.x) for one in concepts.values()]
    scores = run([*sampled, *jumps])
    for place, climb in enumerate(climbs):
        climb.consider(sampled[place // 2], scores[place // 2])
        climb.consider(jumps[place], scores[len(sampled) + place])

    for sweep in range(sweeps):
        tries = {p: _some(space.features[p], values, sweep) for p, (values, _) in alone.items()}
        swept = iter(
            run(
                [with_values(c.point, np.full(len(tries[p]), p), tries[p]) for c in climbs for p in c.concept.positions]
            )
        )
        jumps = [climb.jumps({p: (tries[p], next(swept)) for p in climb.concept.positions}) for climb in climbs]
        for climb, rows, found in zip(climbs, jumps, run(jumps), strict=True):
            climb.consider(rows, found)

    extents: dict[str, Extent] = {}
    for place, (name, concept) in enumerate(concepts.items()):
        ends = [climbs[2 * place].height, -climbs[2 * place + 1].height]
        ends += [end for member in concept.members if member in extents for end in extents[member][:2]]
        ends += [end for p in concept.positions for end in (alone[p][1].min(), alone[p][1].max())]
        extents[name] = Extent(min(ends), max(ends), float(scores[place].mean()))
    return extents


def _some(feature: Feature, values: Floats, sweep: int) -> Floats:
    """Both ends, and a few values between that shift from sweep to sweep, so that the sweeps cover the range."""
    if len(values) <= SWEEP_POINTS:
        return values
    last = max(int((~np.isnan(feature.amounts(values))).sum()) - 1, 0)
    inner = (np.arange(SWEEP_POINTS - 2) + (0.5 + 0.618 * sweep) % 1) * last / (SWEEP_POINTS - 2)
    return values[sorted({0, *inner.round().astype(int).tolist(), *range(last, len(values))})]
