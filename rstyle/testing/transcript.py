"""R's console output, split by command."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Entry:
    command: str
    output: str = ""


@dataclass
class Transcript:
    entries: list[Entry]

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Transcript":
        entries: list[Entry] = []
        for line in Path(path).read_text(encoding="utf-8").splitlines():
            if line.startswith("> "):
                entries.append(Entry(line[2:]))
            elif line.startswith("+ ") and not entries[-1].output:
                entries[-1].command += "\n" + line[2:]
            else:
                entries[-1].output += line + "\n"
        return cls(entries)

    def __getitem__(self, command: str) -> str:
        return next(entry.output for entry in self.entries if entry.command == command)
