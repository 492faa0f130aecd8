from pathlib import Path

from charset_normalizer import from_bytes

from whybot.errors import WhybotError


def read_text(path: Path) -> str:
    """A file's text, as Unix, Windows or a spreadsheet saved it."""
    text = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if text is None or "\0" in str(text):
        raise WhybotError(f"{path}: expected text in UTF-8; a table must be saved as CSV")
    return str(text)
