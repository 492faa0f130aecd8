"""Facts as plain fields, whichever class holds them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from types import SimpleNamespace
from typing import Any

from pydantic import BaseModel

Fields = Mapping[str, Any]


def fields_of(thing: Any) -> Fields | None:
    """None for anything but a record: a model, a dataclass, a named tuple or a namespace."""
    if isinstance(thing, BaseModel):
        return {name: getattr(thing, name) for name in thing.__pydantic_fields__}
    if isinstance(thing, SimpleNamespace):
        return vars(thing)
    if is_dataclass(thing):
        return {one.name: getattr(thing, one.name) for one in fields(thing)}
    return thing._asdict() if hasattr(thing, "_asdict") else None


def updated(record: Any, changes: Fields) -> Any:
    if isinstance(record, BaseModel):
        return record.model_copy(update=changes)
    if isinstance(record, SimpleNamespace):
        return SimpleNamespace(**{**vars(record), **changes})
    return record._replace(**changes) if hasattr(record, "_replace") else replace(record, **changes)


def records_in(thing: Any, *, but: Collection[str]) -> Iterator[Fields]:
    """Every record, however deep, apart from those within fields of these names."""
    if thing is None or isinstance(thing, str | int | float):
        return
    if (found := fields_of(thing)) is not None:
        yield found
        thing = [value for name, value in found.items() if name not in but]
    for part in thing.values() if isinstance(thing, dict) else thing if isinstance(thing, list | tuple) else ():
        yield from records_in(part, but=but)
