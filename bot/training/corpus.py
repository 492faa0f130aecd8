"""All the training text, read and checked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from bot.training.deciders import Decider, Feature, decider_from
from bot.training.markup import Heading, Marked, MarkupError, Nodes, Slot, heading, parse, walk

TEXT = Path(__file__).parent / "text"
PERSON_SLOTS = ("I", "me", "my", "am", "was", "have", "do")
OUTCOME_SLOTS = ("O", "GOOD", "BAD", "NO_O", "NO_GOOD", "NO_BAD")
FEATURE_SLOT = re.compile(
    r"n\d?(\.(value|step|limit))?|c\d?(\.(level|other))?|a\d?(\.state)?|h\d?(\.thing)?",
)
_SLOTS = {*PERSON_SLOTS, *OUTCOME_SLOTS, "case", "person", "people", "result", "id", "bare_value", "did", "kind_of"}
OWN_SLOTS = ("value", "step", "limit", "level", "other", "name")
"""In a decider's own phrase, these are about the feature that it belongs to."""

# For the slots that no file in phrases/ defines.
_PLAIN_PHRASES = {
    "F": ["[{n}](name:n)"] * 4 + ["[{c}](name:c)", "[{c}](name:c)", "[{a}](name:a)", "[{h}](name:h)"],
    "N": ["[{n}](name:n)"],
}


@dataclass(frozen=True, eq=False)
class Line:
    path: Path
    number: int
    source: str
    nodes: Nodes
    heading: Heading


@dataclass(frozen=True)
class Problem:
    path: Path
    number: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.number}: {self.message}"


@dataclass
class Corpus:
    lines: list[Line] = field(default_factory=list)
    phrases: dict[str, list[Nodes]] = field(default_factory=lambda: defaultdict(list))
    deciders: list[Decider] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """Each is a line or a decider that was left out."""


def load(folder: Path = TEXT) -> Corpus:
    corpus = Corpus()
    phrase_files = sorted(folder.glob("phrases/**/*.txt"))
    defined = {text[1:].strip() for path in phrase_files for _, text in _lines(path) if text.startswith("= ")}
    known = _SLOTS | defined | set(_PLAIN_PHRASES)
    for path in sorted(folder.glob("deciders/**/*.y*ml")):
        _read_deciders(path, known | set(OWN_SLOTS), corpus)
    for path in phrase_files:
        _read_phrases(path, known, corpus)
    for name in _PLAIN_PHRASES.keys() - defined:
        corpus.phrases[name] = list(map(parse, _PLAIN_PHRASES[name]))
    for path in sorted([*folder.glob("frames/**/*.txt"), *folder.glob("written/**/*.txt")]):
        _read_messages(path, known, corpus)
    return corpus


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, text in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if text.strip() and not text.lstrip().startswith("//"):
            yield number, text.strip()


def _checked(nodes: Nodes, known: set[str]) -> Nodes:
    for node in walk(nodes):
        if isinstance(node, Slot) and node.name not in known and not FEATURE_SLOT.fullmatch(node.name):
            raise MarkupError(f"unknown slot {{{node.name}}}")
    return nodes


def _read_messages(path: Path, known: set[str], corpus: Corpus) -> None:
    above: Heading | None = None
    for number, text in _lines(path):
        try:
            if text.startswith("# "):
                above = None
                above = heading(text[2:])
            elif above is None:
                raise MarkupError("there is no good heading above this line")
            else:
                corpus.lines.append(Line(path, number, text, _checked(parse(text), known), above))
        except MarkupError as error:
            corpus.problems.append(Problem(path, number, str(error)))


def _read_phrases(path: Path, known: set[str], corpus: Corpus) -> None:
    name = None
    for number, text in _lines(path):
        try:
            if text.startswith("= "):
                name = text[1:].strip()
            elif name is None:
                raise MarkupError("there is no `= NAME` above this line")
            else:
                corpus.phrases[name].append(_checked(parse(text), known))
        except MarkupError as error:
            corpus.problems.append(Problem(path, number, str(error)))


def _read_deciders(path: Path, known: set[str], corpus: Corpus) -> None:
    text = path.read_text(encoding="utf-8")
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        entries, tree = yaml.load(text, loader), yaml.compose(text, loader)
    except yaml.MarkedYAMLError as error:
        corpus.problems.append(Problem(path, error.problem_mark.line + 1 if error.problem_mark else 1, str(error)))
        return
    for entry, node in zip(entries or (), tree.value if tree else (), strict=True):
        try:
            decider = decider_from(entry, path)
            for feature in decider.features:
                _check_own_phrases(feature, known)
            corpus.deciders.append(decider)
        except (MarkupError, AttributeError) as error:
            corpus.problems.append(Problem(path, node.start_mark.line + 1, f"in this decider, {error}"))


def _check_own_phrases(feature: Feature, known: set[str]) -> None:
    for nodes in (*feature.did, *feature.kind_of):
        for node in walk(_checked(nodes, known)):
            if isinstance(node, Marked) and node.level and not node.thing and node.level not in feature.levels:
                raise MarkupError(f"{feature.column} has no level {node.level!r}")
