"""What a server does beside answering, if the settings ask for it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from db import OPERATOR
from whybot.home import Home
from whybot.upkeep import retention, stored_reasons

logger = logging.getLogger(__name__)

RETENTION_SECONDS, REASONS_SECONDS = 3600, 2


@contextmanager
def doing_chores(home: Home) -> Iterator[None]:
    stop, reached = Event(), dict[str, int]()

    def expire() -> None:
        removed = retention.expire(home, home.settings.retention_days or 0)
        logger.info("Retention", extra={"fields": vars(removed)})

    def store_reasons() -> None:
        for name in home.log.versions.newest_ids(OPERATOR):
            for examined in stored_reasons.store_reasons(home, name, reached.get(name, 0)):
                reached[name] = examined.last
                if examined.failed:
                    logger.error("The model of %s failed, so `whybot reasons` has some left to store", name)
                if stop.is_set():
                    return

    def repeat(chore: Callable[[], None], seconds: float) -> None:
        while not stop.is_set():
            try:
                chore()
            except Exception:
                logger.exception("The chore %s failed, and will be tried again", chore.__name__)
            stop.wait(seconds)

    if home.settings.retention_days:
        Thread(target=repeat, args=(expire, RETENTION_SECONDS), daemon=True).start()
    if home.settings.store_reasons:
        Thread(target=repeat, args=(store_reasons, REASONS_SECONDS), daemon=True).start()
    try:
        yield
    finally:
        stop.set()
