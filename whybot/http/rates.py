"""How often each credential may call. It is counted in memory, and so by each replica for itself."""

import math
import time

import limits
from fastapi import HTTPException
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import FixedWindowRateLimiter


class Rate:
    """So many calls in each period, such as "300/minute". A credential's period starts with its first call."""

    def __init__(self, rate: str) -> None:
        self._limit, self._limiter = limits.parse(rate), FixedWindowRateLimiter(MemoryStorage())

    async def count(self, credential: int | None) -> None:
        if await self._limiter.hit(self._limit, str(credential)):
            return
        window = await self._limiter.get_window_stats(self._limit, str(credential))
        wait = max(math.ceil(window.reset_time - time.time()), 1)
        allowed = f"{self._limit.amount} each {self._limit.GRANULARITY.name}"
        raise HTTPException(
            429, f"too many requests: the limit is {allowed}; wait {wait} s", {"Retry-After": str(wait)}
        )
