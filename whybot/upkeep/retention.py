"""Removing what is older than the operator keeps things."""

from datetime import timedelta

from db import OPERATOR
from db.engine import now
from db.erasure import Removed
from whybot.home import Home


def expire(home: Home, days: int) -> Removed:
    before, erasure = now() - timedelta(days=days), home.log.erasure
    return sum(
        (erasure.expire(name, before) for name in home.log.versions.newest_ids(OPERATOR)), erasure.expire_talk(before)
    )
