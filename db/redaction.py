"""Taking an erased subject's ids out of the words that stay in the log."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import groupby
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Row, func, null, select, update

from db.engine import Database
from db.tables import conversations, credentials, decisions, objections, reviews, turns, versions
from db.typed_ids import Bare, Found, TypedIds, without

# Where an answer's facts and requests hold what someone typed.
_TYPED = ("note", "trigger", "goal", "decided_by", "left_out", "subject_id", "unused", "unmatched", "written")
# In an answer of these kinds, a bare number was a figure. In any other, it may have been meant as an id.
_WITH_FIGURES = ("what_if", "how_to", "find", "data", "performance")
_ROWS_AT_ONCE = 500


class Redaction:
    """For after the subject's decisions have gone."""

    def __init__(
        self, database: Database, connection: Connection, decider: str, ids: Collection[str], subject_id: str | None
    ) -> None:
        self._database, self._connection, self._decider = database, connection, decider
        names = connection.scalars(select(versions.c.decider).distinct()).all()
        self._ids = {name: self._as_typed_about(name, ids, subject_id) for name in names}

    def _as_typed_about(self, decider: str, ids: Collection[str], subject_id: str | None) -> TypedIds:
        shared: set[str] = set()
        for column in decisions.c["decision_id", "subject_id"]:
            same = self._database.among(column, [*ids, *filter(None, [subject_id])])
            shared |= set(
                self._connection.scalars(select(column).where(decisions.c.decider == decider, same).distinct())
            )
        query = select(versions.c.outline).where(versions.c.decider == decider).order_by(versions.c.number.desc())
        known = [one.get("vocabulary", {}) for one in self._connection.scalars(query)]
        features, levels, outcomes = (
            {name.lower() for one in known for names in one.get(key, {}).values() for name in names}
            for key in ("features", "levels", "outcomes")
        )
        nouns = [*(noun.lower().split()[-1] for noun in known[0].get("nouns", ["case"])), "subject"]
        return TypedIds(
            self._decider.lower(),
            {one.lower() for one in ids},
            subject_id and subject_id.lower(),
            {one.lower() for one in shared},
            (nouns[0], nouns[1]),
            {word for name in features for word in re.findall(r"[^\W\d_]{3,}", name)} - {"the", "and", "for", "with"},
            levels | outcomes,
            is_elsewhere=decider != self._decider,
        )

    def _about(self, decider: str | None) -> TypedIds:
        return self._ids.get(decider or "", self._ids[self._decider])

    def _found(self, text: str, decider: str | None, bare: Bare = "long") -> list[Found]:
        ids = self._about(decider)
        return [one for one in ids.lookalikes(text) if ids.is_id(one, bare)]

    def in_records(self) -> None:
        """Closing notes, what was logged in words with other decisions, and the labels of keys."""
        self._in_column(reviews.c.note, reviews.c.id, reviews.c.decision == decisions.c.sequence)
        for column in decisions.c["decided_by", "goal", "trigger"]:
            self._in_column(column, decisions.c.sequence)
        self._in_column(credentials.c.label, credentials.c.id, has_decider=False)

    def _in_column(
        self, column: Column[Any], key: ColumnElement[Any], *joined: ColumnElement[bool], has_decider: bool = True
    ) -> None:
        query = select(key, column, decisions.c.decider if has_decider else null()).where(column.is_not(None), *joined)
        # Most decisions share their words with many others.
        found_in, last = lru_cache(_ROWS_AT_ONCE)(self._found), 0
        while page := self._connection.execute(query.where(key > last).order_by(key).limit(_ROWS_AT_ONCE)).all():
            last = page[-1][0]
            for number, text, decider in page:
                if found := found_in(text, decider):
                    self._connection.execute(
                        update(column.table).where(key == number).values({column: without(text, found)})
                    )

    def in_conversations(self) -> list[int]:
        """Gives staff's turns that named the subject and that no review needs, which are to be removed instead."""
        query, last, removable = select(conversations.c.id).order_by(conversations.c.id).limit(_ROWS_AT_ONCE), "", []
        while page := self._connection.scalars(query.where(conversations.c.id > last)).all():
            said = (
                select(
                    turns,
                    conversations.c.subject_of,
                    objections.c.corrections,
                    func.coalesce(decisions.c.decider, turns.c.answer["decider"].as_string()).label("about"),
                )
                .select_from(turns.join(conversations).outerjoin(objections))
                .outerjoin(decisions, decisions.c.sequence == turns.c.decision)
                .where(turns.c.conversation.in_(page))
                .order_by(turns.c.conversation, turns.c.sequence)
            )
            for _, rows in groupby(self._connection.execute(said).all(), lambda row: row.conversation):
                removable += self._in_conversation(list(rows))
            last = page[-1]
        return removable

    def _in_conversation(self, rows: list[Row[Any]]) -> list[int]:
        is_needed = rows[0].subject_of is not None or any(row.corrections is not None for row in rows)
        typed: list[Found] = []
        removable, is_changed = [], False
        for row in rows:
            answer, facts = row.answer or {}, (row.answer or {}).get("facts", {})
            has_figures = answer.get("kind") in _WITH_FIGURES and "choices" not in facts
            bare: Bare = "none" if has_figures else "long" if is_needed or answer.get("kind") == "contest" else "any"
            named = self._found(row.question or "", row.about, bare)
            sought = self._found(f"subject {(facts.get('search') or {}).get('subject_id') or ''}", row.about)
            quoted = _typed_in([facts, answer.get("understood")])
            typed += [*named, *(one for text in quoted for one in self._found(text, row.about))]
            if (named or sought) and not is_needed:
                removable.append(row.sequence)
                continue
            repeated = {
                key: self._repeated(answer[key], typed, row.about)
                for key in ("text", "facts", "suggestions", "understood")
                if key in answer
            }
            change = {
                "question": row.question and without(row.question, named),
                "answer": row.answer and answer | repeated,
            }
            # The asker's name for the question is only for a retry.
            if row.request and self._about(row.about).is_within(row.request.partition(":")[2]):
                change["request"] = None
            if any(value != getattr(row, name) for name, value in change.items()):
                self._connection.execute(update(turns).where(turns.c.sequence == row.sequence).values(change))
                is_changed = True
            if row.corrections and (kept := self._repeated(row.corrections, typed, row.about)) != row.corrections:
                self._connection.execute(
                    update(objections).where(objections.c.turn == row.sequence).values(corrections=kept)
                )
        if is_changed:
            this = conversations.c.id == rows[0].conversation
            slots = self._connection.execute(select(conversations.c.slots).where(this)).scalar_one()
            focus = {name: slots[name] for name in ("decider", "decision") if name in slots}
            self._connection.execute(update(conversations).where(this).values(slots=focus))
        return removable

    def _repeated(self, value: Any, typed: list[Found], decider: str | None) -> Any:
        """An answer's own figures stay: a number goes only where it stands as it did in what was typed."""
        if isinstance(value, dict):
            own = {
                key: one for key, one in value.items() if key in ("decision_id", "decision") and isinstance(one, str)
            }
            return {key: self._repeated(one, typed, decider) for key, one in value.items()} | own
        if isinstance(value, list):
            return [self._repeated(one, typed, decider) for one in value]
        if not typed or not isinstance(value, str):
            return value
        ids = self._about(decider)
        return without(value, [one for one in ids.lookalikes(value) if any(ids.repeats(one, old) for old in typed)])


def _typed_in(value: Any, is_typed: bool = False) -> list[str]:
    if isinstance(value, dict):
        return [text for key, one in value.items() for text in _typed_in(one, key in _TYPED)]
    if isinstance(value, list):
        return [text for one in value for text in _typed_in(one, is_typed)]
    return [value] if is_typed and isinstance(value, str) else []
