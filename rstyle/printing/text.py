"""Text as it takes up room on a console."""

import unicodedata
from collections.abc import Iterable, Sequence

from rstyle.core.names import is_syntactic

_ESCAPES = {"\a": r"\a", "\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\v": r"\v"}


def display_width(text: str) -> int:
    """Columns taken: two for East Asian wide characters, none for combining ones."""
    if text.isascii():
        return len(text)
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)


def widest(texts: Iterable[str]) -> int:
    texts = list(texts)
    return max(map(len if "".join(texts).isascii() else display_width, texts), default=0)


def pad(text: str, width: int, right: bool = False) -> str:
    """`text` aligned left, or right, in `width` columns."""
    width += len(text) - display_width(text)
    return text.rjust(width) if right else text.ljust(width)


def pad_all(texts: Iterable[str], right: bool = False, width: int = 0) -> list[str]:
    """`texts` aligned to the widest of them, or to `width` if that is more."""
    texts = list(texts)
    if "".join(texts).isascii():
        width = max(width, max(map(len, texts), default=0))
        return [text.rjust(width) for text in texts] if right else [text.ljust(width) for text in texts]
    width = max(width, widest(texts))
    return [pad(text, width, right) for text in texts]


def _escape_character(character: str) -> str:
    if unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp"):
        return character
    code = ord(character)
    return _ESCAPES.get(character) or (f"\\{code:03o}" if code < 128 else f"\\u{code:04x}")


def escape(text: str, quote: str = "") -> str:
    """`text` as R shows a string, with control characters spelled out, between `quote` marks if given."""
    text = text.replace("\\", "\\\\")
    if not text.isprintable():
        text = "".join(map(_escape_character, text))
    return quote + text.replace(quote, "\\" + quote) + quote if quote else text


def escape_all(texts: Sequence[str], quote: str = "") -> list[str]:
    joined = "".join(texts)
    if joined.isprintable() and "\\" not in joined and not (quote and quote in joined):
        return [quote + text + quote for text in texts] if quote else list(texts)
    return [escape(text, quote) for text in texts]


def lines(*parts: str) -> str:
    """Each part followed by a newline."""
    return "\n".join(parts) + "\n" if parts else ""


def backticked(name: str) -> str:
    return name if is_syntactic(name) else escape(name, "`")


def centre(text: str, width: int) -> str:
    return pad(" " * ((width - display_width(text)) // 2) + text, width)
