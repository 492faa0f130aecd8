"""The days that a period of a request stands for."""

from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

from actions import request
from actions.explaining.facts import Facts
from db import Decision


class Day(Facts):
    """A year, a month or a day, as a question gave it."""

    year: int | None = None
    month: int | None = None
    day: int | None = None

    def span(self, year: int) -> tuple[date, date]:
        """The first day, and the day after the last."""
        start = date(self.year or year, self.month or 1, 1) + timedelta(days=(self.day or 1) - 1)
        return start, start + (relativedelta(days=1) if self.day else relativedelta(months=1 if self.month else 12))


class Period(Day):
    relation: Literal["in", "since", "after", "before", "until"] = "in"
    through: Day | None = None
    """Where it ends, if it is longer than that one year, month or day."""

    @classmethod
    def of(cls, period: request.Period) -> "Period":
        return cls.model_validate(period, from_attributes=True)

    def holds(self, decision: Decision) -> bool:
        moment = decision.decided_at
        return moment is not None and any(
            all(getattr(one, part) in (None, getattr(moment, part)) for part in ("year", "month", "day"))
            for one in self.parts()
        )

    def parts(self) -> list[Day]:
        """The fewest whole years, months and days that make it up."""
        if not self.through:
            return [self]
        (start, end), found = self._ends(date.today()), []
        while start < end:
            sizes = (
                Day(year=start.year),
                Day(year=start.year, month=start.month),
                Day(year=start.year, month=start.month, day=start.day),
            )
            whole = next(one for one in sizes if start == one.span(start.year)[0] and one.span(start.year)[1] <= end)
            found.append(whole if self.year else whole.model_copy(update={"year": None}))
            start = whole.span(start.year)[1]
        return found

    def days(self, latest: date) -> tuple[date | None, date | None]:
        """The first day, and the day after the last. A month with no year is the last such month up to `latest`."""
        start, end = self._ends(latest)
        after = {"in": start, "since": start, "after": end}
        return after.get(self.relation), {"in": end, "before": start, "until": end}.get(self.relation)

    def _ends(self, latest: date) -> tuple[date, date]:
        start, _ = self.span(latest.year - ((self.month or 1) > latest.month))
        last = self.through or self
        return start, last.span(start.year + ((last.month or 12) < start.month))[1]
