"""The training text, as the encoder is tuned on it."""

import random
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ruamel.yaml import YAML

from bot.encoder.masks import PLACEHOLDERS, mask
from bot.encoder.running import ROLES

_MARK = re.compile(r"\[(?P<words>[^]]+)\]\((?P<role>\w+)(?::(?P<feature>[^)=]+)(?:=(?P<level>[^)]+))?)?\)")
HELD_OUT_SHARE = 25
SLIP_CHANCE = 0.02


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    role: str
    feature: str | None
    level: str | None


@dataclass(frozen=True)
class Lesson:
    text: str
    intent: str
    marks: tuple[Mark, ...]

    @property
    def changes(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.role in ROLES]

    def masked(self) -> "Lesson":
        names = [{"entity": m.role, "start": m.start, "end": m.end} for m in self.marks if m.role in PLACEHOLDERS]
        return Lesson(mask(self.text, names), self.intent, ())


def is_held_out(text: str) -> bool:
    """Some examples are kept from tuning, so that confidence can be calibrated on them."""
    return zlib.crc32(text.encode()) % HELD_OUT_SHARE == 0


def read_lessons(folder: Path) -> Iterator[Lesson]:
    for path in sorted(folder.rglob("*.yml")):
        for group in YAML(typ="safe").load(path)["nlu"]:
            for line in group["examples"].splitlines():
                yield _lesson(line.removeprefix("- "), group["intent"])


def _lesson(line: str, intent: str) -> Lesson:
    marks, removed = [], 0
    for match in _MARK.finditer(line):
        start = match.start() - removed
        marks.append(Mark(start, start + len(match["words"]), *match.group("role", "feature", "level")))
        removed += len(match[0]) - len(match["words"])
    return Lesson(_MARK.sub(r"\g<words>", line), intent, tuple(marks))


def varied(lesson: Lesson, chance: random.Random) -> Lesson:
    """Other digits and swapped letters, so that it is not learned by heart. They keep the length, and so the marks."""

    def slip(match: "re.Match[str]") -> str:
        word, place = match[0], chance.randrange(1, len(match[0]) - 1)
        swapped = word[:place] + word[place : place + 2][::-1] + word[place + 2 :]
        return swapped if chance.random() < SLIP_CHANCE else word

    text = re.sub(r"[1-9](?!st|nd|rd)", lambda _: chance.choice("123456789"), lesson.text)
    return replace(lesson, text=re.sub(r"[a-z]{4,}", slip, text))
