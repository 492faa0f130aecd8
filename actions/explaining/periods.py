"""The days that a period of a request stands for."""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from actions.request import Day, Period
from db import Decision


def span(day: Day, year: int) -> tuple[date, date]:
    """The first day, and the day after the last. `year` is for a day that has none."""
    start = date(day.year or year, day.month or 1, 1) + timedelta(days=(day.day or 1) - 1)
    return start, start + (relativedelta(days=1) if day.day else relativedelta(months=1 if day.month else 12))


def holds(period: Period, decision: Decision) -> bool:
    moment = decision.decided_at
    return moment is not None and any(
        all(getattr(one, part) in (None, getattr(moment, part)) for part in ("year", "month", "day"))
        for one in parts(period)
    )


def parts(period: Period) -> list[Day]:
    """The fewest whole years, months and days that make it up."""
    if not period.through:
        return [period]
    (start, end), found = _ends(period, date.today()), []
    while start < end:
        sizes = (
            Day(year=start.year),
            Day(year=start.year, month=start.month),
            Day(year=start.year, month=start.month, day=start.day),
        )
        whole = next(one for one in sizes if start == span(one, start.year)[0] and span(one, start.year)[1] <= end)
        found.append(whole if period.year else whole.model_copy(update={"year": None}))
        start = span(whole, start.year)[1]
    return found


def days(period: Period, latest: date) -> tuple[date | None, date | None]:
    """The first day, and the day after the last. A month with no year is the last such month up to `latest`."""
    start, end = _ends(period, latest)
    after = {"in": start, "since": start, "after": end}
    return after.get(period.relation), {"in": end, "before": start, "until": end}.get(period.relation)


def _ends(period: Period, latest: date) -> tuple[date, date]:
    start, _ = span(period, latest.year - ((period.month or 1) > latest.month))
    last = period.through or period
    return start, span(last, start.year + ((last.month or 12) < start.month))[1]
