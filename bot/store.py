"""Rasa keeps nothing between turns: whybot's database owns each conversation's state."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rasa.core.tracker_store import TrackerStore
from rasa.shared.core.events import ActionExecuted, SlotSet
from rasa.shared.core.trackers import DialogueStateTracker


class TurnStore(TrackerStore):  # type: ignore[misc]
    """Holds a tracker only while its turn lasts."""

    def __init__(self) -> None:
        super().__init__(domain=None)
        self._trackers: dict[str, DialogueStateTracker] = {}

    @contextmanager
    def turn(self, turn: str, slots: dict[str, Any]) -> Iterator[DialogueStateTracker]:
        tracker = self._trackers[turn] = self.init_tracker(turn)
        for name, value in slots.items():
            if name in tracker.slots:
                tracker.update(SlotSet(name, value))
        tracker.update(ActionExecuted("action_listen"))
        try:
            yield tracker
        finally:
            del self._trackers[turn]

    async def retrieve(self, sender_id: str) -> DialogueStateTracker | None:
        return self._trackers.get(sender_id)

    async def save(self, tracker: DialogueStateTracker) -> None:
        """Rasa changes the tracker that it retrieved in place, so there is nothing to write."""

    async def keys(self) -> Iterable[str]:
        return self._trackers.keys()
