"""The service's log: a JSON object on each line, with nothing about a person in it."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

# Their messages are known to quote nobody. Another library's, or an exception's, may hold a question or a value.
_QUOTED = ("whybot", "actions", "uvicorn")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
        }
        if record.name.partition(".")[0] in _QUOTED:
            line |= {"message": record.getMessage().strip(), **getattr(record, "fields", {})}
        else:
            line["at"] = _place(record.pathname, record.lineno)
        if record.exc_info and record.exc_info[1]:
            line["errors"] = _errors(record.exc_info[1])
        return json.dumps(line)


def _place(path: str, line: int | None) -> str:
    return f"{'/'.join(PurePath(path).parts[-3:])}:{line}"


def _errors(error: BaseException | None) -> list[dict[str, Any]]:
    """The type of an exception and of each of its causes, with where they were raised."""
    found: list[dict[str, Any]] = []
    while error and len(found) < 5:
        places = [_place(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        found.append({"type": type(error).__name__, "at": places[-8:]})
        error = error.__cause__
    return found


def start() -> None:
    """Requests are logged too, unless a person is watching."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # A model's warning can quote the values that it was given.
    logging.captureWarnings(True)
    logging.getLogger("whybot").setLevel(logging.WARNING if sys.stderr.isatty() else logging.INFO)
