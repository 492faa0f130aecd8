"""What can be found in a question without knowing the decider: ids, months, and the turn of phrase."""

import calendar
import re
from collections.abc import Sequence

from bot.nlu.names import Entity

_NOUNS = ("decision", "application", "case", "id", "ref", "reference", "record", "prediction", "claim")
_ID = r"(?P<id>(?=[\w./:-]{0,200}\d)[^\W_](?:[\w./:-]*[^\W_])?)(?![\w%]|[.,]\d)"
_END = r"(?=[\s?.!]*$)"
_AMOUNT = re.compile(r"\d+(\.\d+)?(k|m|st|nd|rd|th|s|x|yo|yrs?|am|pm)|\d+\.\d+", re.IGNORECASE)
_UNIT = re.compile(r"\s*(second|minute|hour|day|week|month|year|time|percent)s?\b", re.IGNORECASE)

_MONTHS = {name[:3].lower(): number for number, name in enumerate(calendar.month_name) if name}
_MONTH = re.compile(
    r"\b(?:(?:in|since|last|from|on|to|than|with)\s+(?:\d{1,2}(?:st|nd|rd|th)?\s+(?:of\s+)?)?)"
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b(?:\s+(?P<year>(?:19|20)\d\d)\b)?",
    re.IGNORECASE,
)

_NOT = r"(?:\bnot|n['’]?t)\b.{0,60}"

# Whether to open an answer with yes or with no depends on which way the question was put.
_CUES = {
    "yes_no": r"(?:^|[.,!?]\s+)(?:(?:so|but|and|ok|okay|then)\W+)*"
    r"(?:(?:is|was|were|are|am|did|does|do|has|have|had)|because|cos|cuz)\b",
    "either": r"\bor\b(?!\s+not\b)",
    "cause": r"\b(?:because|becuase|becasue|cos|cuz|due to|down to|reason|caused?|why|on account of)\b",
    "against": r"\b(?:against|hurt|harm(?:ed)?|penali[sz]ed?|punish(?:ed)?|problem|issue|blame|fault|bad|too \w+)\b",
    "helped": r"\bhelp(?:ed|ful)\b|\bhelp(?: me)?\W*$|\b(?:favou?r(?:able)?|benefit)\b",
    "adequate": r"\b(?:good|fine|ok|okay|enough)\b(?!,)",
    "would": r"\b(?:would|will|could) (?:i|it|we|he|she|they|this|that|the|my)\b",
    "except": r"\b(?:apart from|other than|aside from|besides|except|without|instead of)\b"
    r"|\bcan(?:no|['’])?t (?:change|\w+ my)\b",
    "got_it": r"\b(?:get|got) (?:it|the \w+)\b|\b(?:pass|succeed|successful|go through)\b",
    "extreme": r"\b(?:largest|biggest|smallest|highest|lowest|longest|shortest|m(?:ax|in)(?:imum)?)\b"
    r"|\bhow (?:big|large|small)\b",
    "aged": r"\b(?:i|he|she|they) (?:was|were|am|is|are) \d\d\W*(?:$|and\b|would\b|instead\b)"
    r"|\d years? old\b",
    "it": r"\b(?:it|that) (?:was|were|is|to|by|\W?\d)",
    "same": r"\b(?:same|unchanged)\b",
    "mattered": r"\b(?:matter\w*|affect\w*|effect|impact\w*|influenc\w*|importan\w*|count\w*|consider\w*|use[ds]?"
    r"|role|part|factor|account|relevant|look\w* at|difference|to do with)\b",
    "close": r"\b(?:close|borderline|near|nearly|narrow(?:ly)?|marginal|almost)\b",
    "clear": r"\b(?:sure|certain|confident|clear)\b",
    "person": r"\b(?:human|person|someone|somebody|anyone)\b",
    "machine": r"\b(?:machine|computer|algorithm|ai|automat\w+|robot|bot)\b",
    "details": r"\b(?:details?|data|info|information|inputs?|values|figures|numbers|based on)\b",
    "changed": r"\b(?:chang\w+|different|new|updated?|replaced?|moved?|raised?|tighten\w*|stricter)\b",
    "model": r"\b(?:model|algorithm|system)\b",
    "cutoff": r"\b(?:cut-?\s?off|threshold|bar)\b",
    "rules": r"\b(?:rules?|criteria|policy)\b",
    "lower": rf"{_NOT}\b(?:lower|less|smaller|cheaper)\b|\b(?:so|too|this|that) (?:high|large|big|much)\b",
    "higher": rf"{_NOT}\b(?:higher|more|larger|bigger)\b|\b(?:so|too|this|that) (?:low|small|little)\b",
}
_CUE_PATTERNS = {cue: re.compile(pattern, re.IGNORECASE) for cue, pattern in _CUES.items()}


def find_cues(text: str, names: Sequence[Entity]) -> list[str]:
    """How the question is put. Words that are part of a name, as in "good standing", are not cues."""
    for name in names:
        if name["hidden"]:
            text = text[: name["start"]] + "_" * (name["end"] - name["start"]) + text[name["end"] :]
    return [cue for cue, pattern in _CUE_PATTERNS.items() if pattern.search(text)]


def find_months(text: str) -> list[Entity]:
    return [
        {
            "entity": "month",
            "value": {"month": _MONTHS[match["month"][:3].casefold()], "year": match["year"] and int(match["year"])},
            "start": match.start("month"),
            "end": match.end(),
        }
        for match in _MONTH.finditer(text)
        if match["month"].isascii()
    ]


def find_ids(text: str, nouns: Sequence[str], names: Sequence[Entity]) -> list[Entity]:
    """Possible decision ids. One that is not `sure` may be just a number, and counts only if the log has it."""
    noun = "|".join(re.escape(one) for one in (*_NOUNS, *nouns))
    outcome_starts = {name["start"] for name in names if name["entity"] == "outcome"}
    bare = rf"^[\s\"']*(?:(?:and|or|ok|now|what about|how about|it's|its)\s+)*{_ID}{_END}"
    patterns = [
        (True, r"(?<!\w)#(?P<id>[^\W_](?:[\w./:-]*[^\W_])?)"),
        (True, rf"\b(?:{noun})(?:\s+(?:number|no\.?|id|is))*\s*[:\s]\s*{_ID}"),
        (True, rf"\b(?:open|show|explain|why was|why is)\s+{_ID}{_END}"),
        (True, bare),
        (False, rf"\b(?:for|in|on|with|about|from|since|than|was|is)\s+{_ID}"),
        (False, rf"(?<![\w./:-])(?=[\w-]{{0,200}}[a-z]){_ID}"),
    ]
    found: dict[int, Entity] = {}
    for sure, pattern in patterns:
        for match in re.finditer(pattern, text, re.IGNORECASE):
            start, end = match.span("id")
            rest = text[end:]
            judged = bool(re.match(r"\s+(not|get|decided)\b", rest)) or len(text) - len(rest.lstrip()) in outcome_starts
            in_name = any(name["start"] < end and start < name["end"] for name in names)
            is_id_like = not match["id"].isdigit() or judged or (not rest.strip(" ?.!") and not _is_value(text[:start]))
            if pattern is bare and _AMOUNT.fullmatch(match["id"]):
                continue
            if _UNIT.match(rest) or not (sure or (is_id_like and not in_name and not _AMOUNT.fullmatch(match["id"]))):
                continue
            span = {
                "start": start,
                "end": end,
                "hidden": sure or judged,
                "bare": pattern is bare and match["id"].isdigit(),
            }
            found.setdefault(start, {"entity": "decision", "value": match["id"], "sure": sure or judged, **span})
    return list(found.values())


def _is_value(before: str) -> bool:
    """As in "my income is 1042"."""
    return bool(re.search(r"\b(?:was|is|about|than|with)\s+$", before, re.IGNORECASE))
