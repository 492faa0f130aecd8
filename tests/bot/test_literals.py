"""A value is spelt in many ways by a speller that shares nothing with the grammar, and must be read back."""

import random
from datetime import date, timedelta
from decimal import Decimal

import pytest

from bot.literals import Amount, Code, Comparison, Day, Period, Range, Unreadable, read
from bot.literals.engine import Parser

# A Wednesday.
TODAY = date(2027, 1, 6)
SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
SMALL = f"{SMALL} seventeen eighteen nineteen".split()
TENS = dict(enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2))
SCALES = {10**9: ["bn", " billion"], 10**6: ["m", " million"], 1000: ["k", "K", " thousand"]}
FRAMES = ["{}", "what if it was {}?", "Income: {}, I think", "those with ({}) please", "say {}."]
TESTS = {
    "above": ["over {}", "more than {}", ">{}", "in excess of {}", "not at most {}"],
    "below": ["under {}", "less than {}", "< {}", "fewer than {}", "not at least {}"],
    "at_least": ["at least {}", "{} or more", "{}+", "not less than {}", "no lower than {}", ">= {}", "isn't under {}"],
    "at_most": ["at most {}", "{} or less", "not above {}", "no more than {}", "up to {}", "doesn't exceed {}"],
}


def in_words(n, dice):
    if n < 20:
        return SMALL[n]
    if n < 100:
        return TENS[n // 10] + (dice.choice(" -") + SMALL[n % 10] if n % 10 else "")
    size, name = next(one for one in [*((k, v[-1]) for k, v in SCALES.items()), (100, " hundred")] if n >= one[0])
    count, rest = divmod(n, size)
    joint = dice.choice([" ", " and "]) if rest < 100 else " "
    return in_words(count, dice) + name + (joint + in_words(rest, dice) if rest else "")


def spelt(n, dice):
    ways = [str(n), in_words(n, dice), in_words(n, dice).upper(), *(f"{n:,}".replace(",", m) for m in ",' ’\u202f")]
    for size, names in SCALES.items():
        count, rest = divmod(n, size)
        if 0 < count < 1000 and rest % (size // 100) == 0:
            ways += [f"{Decimal(n) / size:f}{name}" for name in names]
        if 0 < count < 1000 and 2 * rest == size:
            whole = in_words(count, dice)
            ways += [f"{whole} and a half{names[-1]}", f"{whole}{names[-1]} and a half", f"{count}½{names[-1]}"] * 2
        ways += [f"half a{names[-1]}"] * 9 * (2 * n == size) + [f"a quarter of a{names[-1]}"] * 9 * (4 * n == size)
    return dice.choice(ways)


def a_number(dice):
    return dice.choice(
        [dice.randrange(1, 10 ** dice.randint(1, 10)), dice.randint(1, 40) * dice.choice([250, 250_000])]
    )


def an_amount(dice):
    n, cents = a_number(dice), dice.randint(1, 99)
    text = spelt(n, dice)
    return dice.choice(
        [
            (Amount(n), text),
            (Amount(-n), dice.choice(["minus ", "negative "]) + text),
            (Amount(-n, money=True), dice.choice(["-${:,}", "$-{}", "−£{}"]).format(n)),
            (Amount(n, money=True), dice.choice(["£{}", "{} pounds", "EUR {}", "{} €"]).format(text)),
            (Amount(n, "%"), text + dice.choice(["%", " percent", " per cent"])),
            (Amount(n, "years"), text + dice.choice([" years", " yrs"])),
            (Amount(n, per="month"), text + dice.choice([" a month", " per month", "/month"])),
            (Amount(float(f"{n}.{cents:02}")), f"{n:,}.{cents:02}"),
            (Amount(float(f"1{n % 1000:03}.{cents:02}")), f"1.{n % 1000:03},{cents:02}"),
        ]
    )


def a_comparison(dice):
    (amount, text), test = an_amount(dice), dice.choice(list(TESTS))
    return Comparison(test, amount), dice.choice(TESTS[test]).format(text)


def a_range(dice):
    low = dice.randint(10, 400)
    high = low + dice.randint(1, 500)
    size, unit, suffix = dice.choice([(1, "", ""), (1000, "", "k"), (10**6, "", " million"), (1, "%", "%")])
    frame = dice.choice(["between {} and {}", "from {} to {}", "{}-{}", "{}–{}", "{} to {}"])
    text = frame.format(f"{low}{dice.choice([suffix, ''])}", f"{high}{suffix}")
    return Range(Amount(low * size, unit), Amount(high * size, unit)), text


def a_period(dice):
    day, quarter, count = TODAY - timedelta(dice.randrange(4000)), dice.randint(1, 4), dice.randint(2, 90)
    start, nth = TODAY - timedelta(count - 1), ["first", "2nd", "third", "4th"][quarter - 1]
    first, last, ways = dice.choice(
        [
            (day.timetuple()[:3], None, [f"{day}", f"{day.day} {day:%B %Y}", f"{day:%b} {day.day}, {day.year}"]),
            ((None, day.month, day.day), None, [f"the {day.day}th of {day:%B}", f"{day:%B} {day.day}"]),
            ((day.year, day.month), None, [f"{day:%B %Y}", f"{day:%b %Y}", f"{day:%Y-%m}", f"{day:%m/%Y}"]),
            ((day.year,), None, [f"{day.year}"]),
            (
                (day.year, 3 * quarter - 2),
                (day.year, 3 * quarter),
                [f"Q{quarter} {day.year}", f"{day.year} q{quarter}", f"the {nth} quarter of {day.year}"],
            ),
            (start.timetuple()[:3], (2027, 1, 6), [f"the past {count} days", f"the last {in_words(count, dice)} days"]),
        ]
    )
    words = {"in": "in", "during": "in", "since": "since", "not before": "since", "after": "after"}
    word, relation = dice.choice(
        [*words.items(), ("prior to", "before"), ("no later than", "until"), ("till", "until")]
    )
    return Period(Day(*first), Day(*(last or first)), relation), f"{word} {dice.choice(ways)}"


@pytest.mark.parametrize("make", [an_amount, a_comparison, a_range, a_period])
def test_a_value_is_read_back_from_each_of_its_spellings(make):
    dice = random.Random(0)
    for _ in range(1000):
        value, written = make(dice)
        text = dice.choice(FRAMES).format(written)
        assert read(text, TODAY) == [value], text


def test_no_digit_of_a_message_vanishes():
    dice = random.Random(0)
    pieces = [*"0179.,'-/:%$+½²٣ ()#xk", " ", " ", "12", "500", "000", "2026", "30", "9" * 30, "e9", "th", "Q", "h"]
    pieces += [" may ", " and ", " to ", " between ", " not ", " in ", " past ", " years", " ago", " one ", " half "]
    for _ in range(5000):
        text = "".join(dice.choices(pieces, k=dice.randint(1, 10)))
        covered = [place for one in read(text, TODAY) for place in range(one.start, one.end)]
        assert covered == sorted(set(covered)), text
        assert {place for place, sign in enumerate(text) if sign.isnumeric()} <= set(covered), text


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,00,000 or 1,5 or 1e6", [Amount(100_000), Amount(1.5), Amount(1e6)]),
        ("three quarters of a million", [Amount(750_000)]),
        ("two point five million", [Amount(2_500_000)]),
        ("a couple of grand", [Amount(2000, money=True)]),
        ("1 1/2 years, or 2 years and 6 months", [Amount(1.5, "years"), Amount(2.5, "years")]),
        ("double, half, a quarter more", [Amount(2, "times"), Amount(0.5, "times"), Amount(0.25, "times")]),
        ("late five times, 3 times as much", [Amount(5), Amount(3, "times")]),
        ("50 basis points", [Amount(0.5, "points")]),
        ("fifty thousand and two late payments", [Amount(50_000), Amount(2)]),
        ("50k plus a bonus, 9k and lower debts", [Amount(50_000), Amount(9000)]),
        ("by 10% to 50k", [Amount(10, "%"), Amount(50_000)]),
        ("between 500 and 2k", [Range(Amount(500), Amount(2000))]),
        ("between one hundred and two hundred", [Range(Amount(100), Amount(200))]),
        ("not between 20 and 30", [Range(Amount(20), Amount(30), negated=True)]),
        ("the under-25s", [Comparison("below", Amount(25))]),
        ("don't have an income above 5k", [Comparison("at_most", Amount(5000))]),
        ("not approved over 50", [Comparison("above", Amount(50))]),
        ("put in 2000 dollars", [Amount(2000, money=True)]),
        ("may I have this one", []),
    ],
)
def test_figures_are_read_as_people_mean_them(text, values):
    assert read(text, TODAY) == values


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("yesterday", (2027, 1, 5), (2027, 1, 5)),
        ("last week", (2026, 12, 28), (2027, 1, 3)),
        ("last quarter", (2026, 10), (2026, 12)),
        ("this year", (2027,), (2027,)),
        ("over the past 3 months", (2026, 10, 7), (2027, 1, 6)),
        ("two months ago", (2026, 11), (2026, 11)),
        ("the second half of last year", (2026, 7), (2026, 12)),
        ("between 1 and 15 March", (None, 3, 1), (None, 3, 15)),
        ("on 25/12/2026", (2026, 12, 25), (2026, 12, 25)),
    ],
)
def test_a_period_has_its_first_and_last_day(text, first, last):
    assert read(text, TODAY) == [Period(Day(*first), Day(*last))]


def test_each_month_of_a_list_is_a_period_and_may_is_otherwise_a_verb():
    assert read("in January, March or May", TODAY) == [Period(Day(None, n), Day(None, n)) for n in (1, 3, 5)]
    assert read("or may I ask", TODAY) == []


@pytest.mark.parametrize("text", ["007", "A11", "1042-2", "10:30", "3pm", "2nd", "v1.2", "A-17", "H1", "2026-01-05-B"])
def test_a_code_is_left_whole(text):
    (found,) = read(f"see {text} now", TODAY)
    assert (found, found.start, found.end) == (Code(), 4, 4 + len(text))


@pytest.mark.parametrize(
    "text", ["12,00", "12.000", "1,23,4", "12kk", "two fifty", "12 34", "a few thousand", "8/5/2026", "31 June 2026"]
)
def test_a_doubtful_figure_is_neither_split_nor_guessed(text):
    (found,) = read(f"on {text} now", TODAY)
    assert (found, found.start, found.end) == (Unreadable(), 3, 3 + len(text))


@pytest.mark.parametrize("piece", ["1 ", "one hundred and ", "not between 1-"])
def test_work_is_linear_in_the_message(piece, monkeypatch):
    calls, matches = [], Parser.matches
    monkeypatch.setattr(Parser, "matches", lambda *given: calls.append(1) or matches(*given))
    read((piece * 1000)[:1000], TODAY)
    short = len(calls)
    read((piece * 1000)[:2000], TODAY)
    assert len(calls) - short < 2.1 * short


def test_a_spoken_decade_and_once_are_figures():
    assert read("in their forties", TODAY) == read("in their 40s", TODAY) != []
    assert read("at least once", TODAY) == read("at least 1", TODAY) != []
