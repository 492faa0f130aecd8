"""A few reference rows, with weights, that stand for all."""

from dataclasses import dataclass

import numpy as np

from ciu_core.reference import Reference, middles
from ciu_core.values import Floats, Indices

CANDIDATES, COMMONEST_LEVELS = 1000, 8
# How firmly the weights are held to an aim, beside staying equal.
FIRMLY, LOOSELY = 1e6, 2.0
# With this many rows for each mean of the data, the weights can match them all and still be nearly equal.
ROWS_FOR_A_MEAN = 5


@dataclass(frozen=True)
class Background:
    rows: Floats
    weights: Floats

    @classmethod
    def of(cls, reference: Reference, most: int, most_if_all: int) -> "Background":
        """Rows are chosen by kernel herding, and weighted so that their mean scores are those of the data.

        The first few stand for the data too. A table of up to `most_if_all` distinct rows is taken whole.
        """
        rows, scores = reference.scored_rows, reference.scores
        # Counting the distinct scores first spares most tables a sort by every column.
        if len(np.unique(scores[:, -1].astype(np.float32))) <= most_if_all:
            distinct, counts = np.unique(np.where(np.isnan(rows), np.inf, rows), axis=0, return_counts=True)
            if len(distinct) <= most_if_all:
                order = np.random.RandomState(0).permutation(len(distinct))
                return cls(np.where(np.isinf(distinct), np.nan, distinct)[order], counts[order] / len(rows))
        outputs, traits = _standard(scores), _standard(_traits(reference))
        # What goes with the score is matched more closely than what does not.
        bearing = np.abs(traits.T @ outputs).max(axis=1, initial=0) / len(rows) + 0.1
        traits *= bearing / (np.linalg.norm(bearing) or 1)
        candidates = np.argsort(scores[:, -1], kind="stable")[middles(len(rows), CANDIDATES)]
        chosen = candidates[_herd(traits[candidates], outputs[candidates] / np.sqrt(scores.shape[1]), most)]
        weights = _weights(traits[chosen], outputs[chosen])
        return cls(rows[chosen[weights > 0]], weights[weights > 0])


def _traits(reference: Reference) -> Floats:
    """Each amount, whether it is absent, and whether a category has each of its commonest levels."""
    space, rows = reference.space, reference.scored_rows
    amounts = space.amounts(rows)
    is_absent = np.isnan(amounts)
    columns = [np.nan_to_num(np.where(is_absent, reference.typical_row, amounts))[:, ~space.is_category]]
    columns.append(is_absent[:, is_absent.any(axis=0)].astype(float))
    for column in rows.T[space.is_category]:
        levels, counts = np.unique(column, return_counts=True)
        columns.append(column[:, None] == levels[np.argsort(-counts, kind="stable")[:COMMONEST_LEVELS]])
    return np.hstack(columns)


def _standard(columns: Floats) -> Floats:
    spreads = np.where(np.ptp(columns, axis=0) > 0, columns.std(axis=0), np.inf)
    return np.asarray((columns - columns.mean(axis=0)) / spreads)


def _herd(traits: Floats, outputs: Floats, most: int) -> Indices:
    """Each next row is the one that those before it have least stood for."""
    points = np.hstack([traits, outputs / 2])
    products = points @ points.T
    sizes = products.diagonal()
    kernel = np.exp((products - sizes[:, None] / 2 - sizes / 2) / 2) + products / 4
    wanted, have, chosen = kernel.mean(axis=1), kernel.diagonal() / 2, list[int]()
    for count in range(min(most, len(points))):
        gains = wanted - have / (count + 1)
        gains[chosen] = -np.inf
        # Rounding keeps a tie from falling one way on one processor and the other way on the next.
        chosen.append(int(gains.round(10).argmax()))
        have = have + kernel[chosen[-1]]
    return np.array(chosen)


def _weights(traits: Floats, outputs: Floats) -> Floats:
    from scipy.optimize import nnls

    count = len(traits)
    firmness = FIRMLY / 100 if ROWS_FOR_A_MEAN * traits.shape[1] <= count else LOOSELY
    aims = [np.eye(count), FIRMLY * np.ones((1, count)), FIRMLY * outputs.T, firmness * traits.T]
    wanted = np.concatenate([np.full(count, 1 / count), [FIRMLY], np.zeros(outputs.shape[1] + traits.shape[1])])
    weights = nnls(np.vstack(aims), wanted, maxiter=50 * count)[0]
    return np.asarray(weights / weights.sum())
