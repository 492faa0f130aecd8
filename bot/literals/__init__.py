"""Amounts, comparisons, ranges and periods, as people write them. Text in, typed values with their spans out.

>>> (found,) = read("income not above half a million", date(2027, 1, 4))
>>> found.test, found.amount.number
('at_most', 500000.0)
"""

from bot.literals.reading import read
from bot.literals.values import Amount, Code, Comparison, Day, Literal, Period, Range, Unreadable

__all__ = ["Amount", "Code", "Comparison", "Day", "Literal", "Period", "Range", "Unreadable", "read"]
