"""rdata's parser of R's usual binary format, with a quick pass over vectors of text.

rdata takes each string through its general parser, about ten microseconds. The format is in the section
"Serialization Formats" of R Internals. rdata does not export this class, so pyproject.toml bounds its version.
"""

import struct
from typing import Any

from rdata.parser import DEFAULT_ALTREP_MAP, RObject, RObjectInfo, RObjectType
from rdata.parser._xdr import ParserXDR

_IS_OBJECT, _HAS_ATTRIBUTES = 1 << 8, 1 << 9
_ENCODING_BITS_FROM = 12
_two_integers = struct.Struct(">ii").unpack


class QuickTextParser(ParserXDR):
    def __init__(self, data: memoryview) -> None:
        super().__init__(data, expand_altrep=True, altrep_constructor_dict=DEFAULT_ALTREP_MAP)

    def parse_R_object(
        self, reference_list: Any = None, bytecode_rep_list: Any = None, info_int: int | None = None
    ) -> RObject:
        """The value of a vector of text is a list of (encoding flags, bytes or None), not of nodes."""
        start = self.file.tell()
        flags = self.parse_int() if info_int is None else 0  # compiled code is left to rdata
        if flags & 0xFF != RObjectType.STR.value:
            self.file.seek(start)
            return super().parse_R_object(reference_list, bytecode_rep_list, info_int)
        read, strings = self.file.read, []
        for _ in range(self.parse_int()):
            marks, size = _two_integers(read(8))
            strings.append((marks >> _ENCODING_BITS_FROM, None if size < 0 else read(size)))
        has_attributes = bool(flags & _HAS_ATTRIBUTES)
        attributes = self.parse_R_object(reference_list, bytecode_rep_list) if has_attributes else None
        info = RObjectInfo(RObjectType.STR, bool(flags & _IS_OBJECT), has_attributes, False, 0, 0)
        return RObject(info, strings, attributes, None)
