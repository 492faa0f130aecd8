"""The test for a crowd: a subject id that is on so many decisions that it may stand for strangers."""

import re
from collections.abc import Collection, Mapping

MOST_CROWDS = 10
# The fewest decisions of a crowd; and of one whose id looks made up.
SMALLEST, SMALLEST_IF_ODD = 10, 3
# How many times the next id's decisions a crowd has; and one that has a large share of them all. In a natural long
# tail each id has at most about twice the next one's.
LEAD, LEAD_IF_LARGE, LARGE_SHARE = 5, 3, 0.1
LEAD_TO_STAY = 2
FILLERS = ("0", "0.0", *("0" * size for size in range(2, 9)), *("9" * size for size in range(4, 11)))
"""These are watched however few decisions they have."""


def crowds(sizes: Mapping[str, int], total: int, before: Collection[str] = ()) -> set[str]:
    """From how many decisions the busiest ids have, how many there are in all, and the crowds that were found before.

    >>> crowds({"0": 25, "a1": 3, "a2": 2}, 100)
    {'0'}
    """
    ids = sorted(sizes, key=sizes.__getitem__, reverse=True)
    odd = {one for one in ids[:MOST_CROWDS] if _looks_made_up(one, ids)}
    found: set[str] = set()
    # The busiest few are weighed together against the next, so that one placeholder does not hide another.
    for count, last in enumerate(ids[:MOST_CROWDS], 1):
        if sizes[last] < (SMALLEST_IF_ODD if last in odd else SMALLEST):
            break
        busiest, others = set(ids[:count]), ids[count:]
        lead = LEAD_IF_LARGE if sizes[last] >= LARGE_SHARE * total else LEAD
        # A decision with no id is a subject of its own. A log that has no other subject is about this one.
        is_alone = not others and busiest.isdisjoint(odd) and sizes[last] >= total
        stands_out = not is_alone and sizes[last] >= lead * (sizes[others[0]] if others else 0)
        if stands_out and (count == 1 or len(others) > count or busiest <= odd):
            found = busiest
    found |= _fillers(sizes, total)
    usual = next((sizes[one] for one in ids if one not in found and one not in before), 0)
    return found | {one for one in before if sizes[one] > LEAD_TO_STAY * usual}


def _fillers(sizes: Mapping[str, int], total: int) -> set[str]:
    """0 is a real id only where the others count up from it, and it is about as busy as they are."""
    others = {one: size for one, size in sizes.items() if one not in FILLERS}

    def is_real(filler: str) -> bool:
        alike = [one for one in others if one.isdecimal() and abs(int(one) - float(filler)) <= total]
        return 2 * len(alike) >= len(others) > 0 and sizes[filler] <= LEAD_TO_STAY * max(others.values())

    return {one for one in FILLERS if sizes.get(one, 0) > 1 and (others or total > sizes[one]) and not is_real(one)}


def _looks_made_up(subject_id: str, ids: Collection[str]) -> bool:
    """Such as 0, C-000, -99 or 999999, or a word among numbers."""
    numbered = {one for one in ids if re.search(r"\d", one)}
    is_word = subject_id not in numbered and 2 * len(numbered) >= len(ids)
    return is_word or re.fullmatch(r"[0-]+|\D*000+|9{3,}|-\d+", subject_id) is not None
