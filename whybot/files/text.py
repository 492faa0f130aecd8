from pathlib import Path

from bs4.dammit import UnicodeDammit

from whybot.errors import WhybotError


def read_text(path: Path) -> str:
    """A file's text, as Unix, Windows or a spreadsheet saved it."""
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise WhybotError(f"{path}: expected text in UTF-8; a table must be saved as CSV")
    return text
