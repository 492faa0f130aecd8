"""What a person typed, without the formatting in which Slack sends it."""

import re
from typing import Any
from xml.sax.saxutils import unescape

from whybot.chat import LONGEST_MESSAGE

# A command's text is not escaped unless the app says so, so any other "<" is the person's own.
_REFERENCE = re.compile(
    r"<(?P<target>[@#][A-Z][A-Z0-9]+|![a-z][^<>|]*|[a-z][a-z0-9+.-]*:[^\s<>|][^<>|]*)(?:\|(?P<label>[^<>]*))?>"
)
_CODE = re.compile(r"(?s:```(?P<block>.+?)```)|(`{1,2})(?P<line>[^`\n]+)\2")
_LINE_START = re.compile(r"(?m)^ *(?:(?:>|&gt;){1,3} *)?(?:[•◦▪]\S? +)?")
# A mark counts only at the edge of a word, so debt_to_income, __id__ and 2*3*4 keep theirs.
_BOLD_OR_STRUCK = re.compile(r"(?<![^\W_])(\*{1,3}|~{1,2})(?=\S)(.+?)(?<=\S)\1(?![^\W_])")
_ITALIC = re.compile(r"(?<!\w)(_)(?![\s_])(.+?)(?<![\s_])_(?!\w)")
# Unicode sets these aside for a program's own use. They stand in for the marks that are to stay.
_MARKS, _STAND_INS = "*_~`", "\ufdd0\ufdd1\ufdd2\ufdd3"
_HIDE = str.maketrans(_MARKS, _STAND_INS)
_SHOW = str.maketrans(_STAND_INS + "\N{NO-BREAK SPACE}", _MARKS + " ", "\N{ZERO WIDTH SPACE}\N{WORD JOINER}")


def in_message(event: dict[str, Any]) -> str:
    """Its rich text says for certain what is formatting. Not every client sends that."""
    rich = [block for block in event.get("blocks") or () if block.get("type") == "rich_text"]
    if text := _unmarked("\n".join(map(_words, rich))):
        return text
    return in_text(event.get("text") or "")


def in_text(text: str) -> str:
    return unescape(_unmarked(_LINE_START.sub("", _REFERENCE.sub(_shown, text))))


def _shown(reference: re.Match[str]) -> str:
    target, label = reference["target"], reference["label"]
    if target[0] in "@!" and not target.startswith("!date"):
        return " "
    if target[0] in "#!":
        return f"{target[0].strip('!')}{label}" if label else " "
    return label or _address(target)


def _address(url: str) -> str:
    return url.removeprefix("mailto:").removeprefix("tel:")


def _words(element: dict[str, Any]) -> str:
    kind, style = element.get("type"), element.get("style")
    if "elements" in element:
        inner = ("\n" if kind in ("rich_text", "rich_text_list") else "").join(map(_words, element["elements"]))
        return inner.translate(_HIDE) if kind == "rich_text_preformatted" else inner
    if kind == "text" and not (isinstance(style, dict) and style.get("code")):
        # Pasted Markdown comes as it is, but an underscore that Slack did not take for italics is part of a name.
        return str(element["text"]).replace("_", "_".translate(_HIDE))
    # Slack takes "#104233" for a colour, and the middle of "a:100:b" for an emoji.
    said = f":{element['name']}:" if kind == "emoji" else element.get("text") or element.get("value")
    return str(said or element.get("fallback") or _address(element.get("url", " "))).translate(_HIDE)


def _unmarked(text: str) -> str:
    # One that is far too long will be refused, and would be slow to search.
    if len(text) <= 2 * LONGEST_MESSAGE:
        text = _CODE.sub(lambda code: (code["line"] or f" {code['block'].strip()} ").translate(_HIDE), text)
        while (plainer := _ITALIC.sub(r"\2", _BOLD_OR_STRUCK.sub(r"\2", text))) != text:
            text = plainer
    return re.sub(" +", " ", text.translate(_SHOW)).strip()
