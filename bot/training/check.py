"""Reports what is wrong with the training text, and shows what its lines become.

python -m bot.training.check [FILE...] [--show N]
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

from bot.training.corpus import TEXT, Corpus, Line, Problem, load
from bot.training.deciders import Decider, Feature
from bot.training.filling import Filler, Piece, UnfillableError
from bot.training.markup import Slot, walk

_TRIES = 40


def filled(line: Line, corpus: Corpus, deciders: Sequence[Decider], random: Random) -> list[Piece]:
    failure = UnfillableError("there are no deciders")
    for decider in random.choices(deciders, k=_TRIES) if deciders else ():
        try:
            return Filler(corpus, decider, random).fill(line.nodes, line.heading)
        except UnfillableError as error:
            failure = error
    raise failure


def shown(pieces: Sequence[Piece]) -> str:
    def one(piece: Piece) -> str:
        if piece.opens:
            return f"||{' '.join([piece.opens.kind, *sorted(piece.opens.flags)])}|| "
        if not (mark := piece.mark):
            return piece.text
        thing = mark.thing.column if isinstance(mark.thing, Feature) else mark.thing
        label = mark.role + (f":{thing}" if thing else "") + (f"={mark.level}" if mark.level else "")
        return f"[{piece.text}]({label}{f' {mark.use}' if mark.use not in ('ask', None) else ''})"

    return " ".join("".join(map(one, pieces)).split())


def unfillable(lines: Sequence[Line], corpus: Corpus, random: Random) -> list[Problem]:
    problems = []
    for line in lines:
        try:
            filled(line, corpus, corpus.deciders, random)
        except UnfillableError as error:
            problems.append(Problem(line.path, line.number, f"cannot be filled: {error}"))
    return problems


def _using(slots: set[str], corpus: Corpus) -> list[Line]:
    return [one for one in corpus.lines if any(isinstance(n, Slot) and n.name in slots for n in walk(one.nodes))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[TEXT])
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N filled samples")
    options = parser.parse_args()
    corpus, random, chosen = load(), Random(), [path.resolve() for path in options.files]

    def is_chosen(path: Path) -> bool:
        return any(path.resolve().is_relative_to(one) for one in chosen)

    paths = {path for path in TEXT.rglob("*.*") if is_chosen(path)}
    lines = [line for line in corpus.lines if line.path in paths]
    problems = [one for one in corpus.problems if one.path in paths]
    problems += unfillable(lines, corpus, random) if corpus.deciders else []
    for problem in problems:
        print(problem)
    samples = lines or corpus.lines
    if not lines:
        texts = [path.read_text(encoding="utf-8") for path in paths]
        slots = {one[2:].strip() for text in texts for one in text.splitlines() if one.startswith("= ")}
        samples = _using(slots or {"CHANGE", "GROUP", "FACT", "HAVING"}, corpus)
    deciders = [one for one in corpus.deciders if one.path in paths] or corpus.deciders
    for line in random.choices(samples, k=options.show) if samples else ():
        try:
            print(shown(filled(line, corpus, deciders, random)))
        except UnfillableError as error:
            print(f"{line.path}:{line.number}: {error}")
    print(f"{len(lines)} lines, {len(corpus.deciders)} deciders, {len(problems)} problems")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
