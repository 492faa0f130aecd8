import asyncio
import time

import pytest
from fastapi import HTTPException

from whybot.http.rates import Rate


def test_each_credential_has_its_own_allowance_for_each_period(monkeypatch):
    async def call():
        rate = Rate("2/minute")
        for seconds, credential in [(0, 1), (1, 1), (2, 2), (60, 1), (61, 1)]:
            monkeypatch.setattr(time, "time", lambda seconds=seconds: 1000 + seconds)
            await rate.count(credential)
        with pytest.raises(HTTPException, match="429: too many requests: the limit is 2 each minute; wait 59 s"):
            await rate.count(1)

    asyncio.run(call())
