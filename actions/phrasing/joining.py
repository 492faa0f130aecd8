"""Several answers, or an answer and a note, as one text."""

import re
from collections.abc import Iterable

# After a yes or a no, the next sentence says what it is an answer to, and so both stay.
_WORD = r"(?:Yes|No)[.,]"
_OPENING = re.compile(rf"(?!{_WORD})([^\n]+?\.)(?: (?=[A-Z*“])|\n\n|$)")


def in_one(texts: Iterable[str]) -> str:
    """A later answer does not open with sentences that an earlier one has."""
    whole = ""
    for text in dict.fromkeys(texts):
        while (opening := _OPENING.match(text)) and opening[1] in whole:
            text = text[opening.end() :]
        whole = f"{whole}\n\n{text}".strip()
    return whole


def with_note(text: str, note: str) -> str:
    """A note on what the answer is about comes first, except before a yes or a no."""
    return "\n\n".join(filter(None, [text, note] if re.match(_WORD, text) else [note, text]))
