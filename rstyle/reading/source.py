"""The contents of a path or of a file object."""

import bz2
import gzip
import lzma
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rstyle.base.errors import RError

_UNPACK: dict[str, Callable[[bytes], bytes]] = {
    ".gz": gzip.decompress,
    ".bz2": bz2.decompress,
    ".xz": lzma.decompress,
}


def contents(file: Any) -> bytes | str:
    if not isinstance(file, str | os.PathLike):
        if not hasattr(file, "read"):
            raise RError(f"'file' must be a path or a file object, not {type(file).__name__}")
        held: bytes | str = file.read()
        return held
    if "://" in str(file):
        raise RError(f"cannot open '{file}': only local files are read, so download it first")
    path = Path(os.path.expanduser(file))
    try:
        return _UNPACK.get(path.suffix.lower(), bytes)(path.read_bytes())
    except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        hint = "; pass the data itself as text=" if "\n" in str(file) else ""
        raise RError(f"cannot open file '{file}': {reason}{hint}") from None


def read_text(file: Any, encoding: str = "") -> str:
    """The text of a file, with `\\n` for every kind of line end and no byte order mark."""
    advice = "pass its encoding as fileEncoding=, such as 'latin1', 'GBK' or 'UTF-16'"
    codec = "UTF-8" if encoding.upper() in ("", "UTF-8-BOM") else encoding
    try:
        held = contents(file)
        text = held if isinstance(held, str) else held.decode(codec)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise RError(f"invalid input in line {line}: the file is not {codec} text; {advice}") from None
    except LookupError:
        raise RError(
            f"unsupported conversion from '{encoding}': fileEncoding= names no known encoding"
        ) from None
    if "\0" in text:
        raise RError(f"embedded nul(s) found in input: the file is not {codec} text; {advice}")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff")
