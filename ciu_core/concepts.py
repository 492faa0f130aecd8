"""Concepts: named sets of features that vary together, and the search for their range."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ciu_core.case import Case
from ciu_core.curves import Curve
from ciu_core.errors import InputError
from ciu_core.features import Floats
from ciu_core.reference import spread_out
from ciu_core.space import Space

MAX_DEPTH = 20
SWEEPS = 3
SWEEP_POINTS = 8


@dataclass(frozen=True)
class Concept:
    name: str
    members: tuple[str, ...]
    positions: tuple[int, ...]
    """The features under this concept, at any depth."""


@dataclass(frozen=True)
class Extent:
    """The lowest, highest and mean score of each outcome."""

    low: Floats
    high: Floats
    mean: Floats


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
        if name in space:
            raise InputError(f"concept {name!r} has the name of a feature")
        positions(name, ())
    return concepts


@dataclass
class _Climb:
    """The search for one end of one concept's range, for one outcome."""

    concept: Concept
    output: int
    sign: int
    point: Floats
    height: float
    moves: list[tuple[int, float]]
    """The best change of each member from where the last sweep stood, best first."""

    def consider(self, rows: Floats, scores: Floats) -> None:
        heights = self.sign * scores[:, self.output]
        if len(heights) and heights.max() > self.height:
            self.point, self.height = rows[heights.argmax()], heights.max()

    def jumps(self, start: Floats) -> Floats:
        """The best move, the best two together, and so on."""
        rows = np.tile(start, (len(self.moves), 1))
        for rank, (position, value) in enumerate(self.moves):
            rows[rank:, position] = value
        return rows


def search(case: Case, concepts: Mapping[str, Concept], curves: Sequence[Curve], sample: Floats) -> dict[str, Extent]:
    """Each concept's range, by coordinate ascent from the best of the reference sample and the members' own curves."""
    if not concepts:
        return {}
    own = curves[0].scores[-1]
    # With two outcomes, the extremes of one are those of the other.
    outputs = [1] if len(own) == 2 and case.model.probabilistic else range(len(own))
    climbs = [
        _Climb(concept, output, sign, case.x, sign * own[output], [])
        for concept in concepts.values()
        for output in outputs
        for sign in (1, -1)
    ]
    seen: dict[str, list[Floats]] = {name: [curves[p].scores for p in c.positions] for name, c in concepts.items()}

    def run(batches: list[Floats], owners: Sequence[Concept]) -> list[Floats]:
        rows = np.concatenate(batches)
        scores = case.scores(rows) if len(rows) else np.empty((0, len(own)))
        parts = np.split(scores, np.cumsum([len(batch) for batch in batches])[:-1])
        for concept, part in zip(owners, parts, strict=True):
            seen[concept.name].append(part)
        return parts

    def plan(climb: _Climb, options: Sequence[tuple[int, Floats, Floats]], height: float) -> None:
        gains = [
            (climb.sign * scores[:, climb.output] - height, position, values) for position, values, scores in options
        ]
        gains.sort(key=lambda gain: -gain[0].max())
        climb.moves = [(position, values[gain.argmax()]) for gain, position, values in gains if gain.max() > 0]

    sampled = []
    for concept in concepts.values():
        rows = np.tile(case.x, (len(sample), 1))
        rows[:, concept.positions] = sample[:, concept.positions]
        sampled.append(rows)
    for climb in climbs:
        plan(climb, [(p, curves[p].values, curves[p].scores) for p in climb.concept.positions], climb.height)
    owners = [climb.concept for climb in climbs]
    jumps = [climb.jumps(case.x) for climb in climbs]
    parts = run([*sampled, *jumps], [*concepts.values(), *owners])
    by_concept = dict(zip(concepts, zip(sampled, parts, strict=False), strict=True))
    for climb, rows, scores in zip(climbs, jumps, parts[len(sampled) :], strict=True):
        climb.consider(*by_concept[climb.concept.name])
        climb.consider(rows, scores)

    tries = [curve.values[spread_out(len(curve.values) - 1, SWEEP_POINTS)] for curve in curves]
    for _ in range(SWEEPS):
        sweeps = [_sweep(climb.point, climb.concept.positions, tries) for climb in climbs]
        starts = [climb.point for climb in climbs]
        for climb, scores in zip(climbs, run(sweeps, owners), strict=True):
            positions = climb.concept.positions
            pieces = np.split(scores, np.cumsum([len(tries[p]) for p in positions])[:-1])
            plan(climb, [(p, tries[p], piece) for p, piece in zip(positions, pieces, strict=True)], climb.height)
        if not any(climb.moves for climb in climbs):
            break
        jumps = [climb.jumps(start) for climb, start in zip(climbs, starts, strict=True)]
        for climb, rows, scores in zip(climbs, jumps, run(jumps, owners), strict=True):
            climb.consider(rows, scores)

    extents: dict[str, Extent] = {}
    for name, concept in concepts.items():
        inner = [extents[member] for member in concept.members if member in extents]
        scores = np.vstack([*seen[name], *(one.low for one in inner), *(one.high for one in inner)])
        extents[name] = Extent(scores.min(axis=0), scores.max(axis=0), by_concept[name][1].mean(axis=0))
    return extents


def _sweep(point: Floats, positions: Sequence[int], tries: Sequence[Floats]) -> Floats:
    values = np.concatenate([tries[position] for position in positions])
    rows = np.tile(point, (len(values), 1))
    rows[np.arange(len(rows)), np.repeat(positions, [len(tries[position]) for position in positions])] = values
    return rows
