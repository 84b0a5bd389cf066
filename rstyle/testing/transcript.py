"""R's output as people keep it, split by command."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rstyle.base.errors import RError, did_you_mean
from rstyle.reading.source import read_text

_TOKEN = re.compile(r""""(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?|`[^`]*+`?|#[^\n]*|[\w.]+|\S|\n""", re.DOTALL)
_FENCE = re.compile(r" *(```|~~~)")
_PROMPT = re.compile(r"R?>(?: |$)")
_CONTINUATION = re.compile(r"\+(?: |$)")
_WARNINGS = re.compile(r"^Warning messages?:\n(?s:.*)|^Warning(?: in |: ).*\n(?: +\S.*\n)*", re.MULTILINE)
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


@dataclass
class Entry:
    command: str
    output: str = ""
    """All that R wrote, warnings and errors included."""


def _key(command: str) -> tuple[str, ...]:
    """A command less what does not matter: spacing, comments and the kind of quote."""
    tokens = (token for token in _TOKEN.findall(command) if token[0] not in "#\n")
    return tuple(f'"{token[1:-1]}"' if token[0] == "'" else token for token in tokens)


def _code_blocks(lines: list[str]) -> list[str]:
    """The lines inside Markdown's fences, if there are any, less a common indent."""
    if any(map(_FENCE.match, lines)):
        inside, kept = False, []
        for line in lines:
            if _FENCE.match(line):
                inside = not inside
            elif inside:
                kept.append(line)
        lines = kept
    indent = min((len(line) - len(line.lstrip(" ")) for line in lines if line.strip()), default=0)
    return [line[indent:] for line in lines]


def _output_mark(lines: list[str]) -> str | None:
    """What starts the lines of output, unless this is a plain console."""
    first_prompt = next((i for i, line in enumerate(lines) if _PROMPT.match(line)), None)
    for mark in ("#>", "##"):
        if any(line.startswith(mark) for line in lines[first_prompt:]) and (
            first_prompt is None
            or all(line.startswith((mark, ">", "R>", "+")) for line in lines[first_prompt:] if line.strip())
        ):
            return mark
    return None


def _split_code(code: str) -> Iterator[str]:
    """The commands of a script. One goes on while a bracket is open or a line ends in an operator."""
    start, depth, unfinished = 0, 0, False
    for match in _TOKEN.finditer(code + "\n"):
        token = match[0]
        if token == "\n" and depth <= 0 and not unfinished:
            if command := code[start : match.start()].strip():
                yield command
            start, depth = match.end(), 0
        elif token[0] not in "#\n":
            depth += _DEPTH.get(token, 0)
            unfinished = token in "+-*/^~<>=!&|%,$:"
    if rest := code[start:].strip():
        yield rest


def _from_console(lines: Iterable[str], mark: str | None) -> Iterator[Entry]:
    command, output = list[str](), list[str]()
    for line in [*lines, ">"]:
        if prompt := _PROMPT.match(line):
            if command:  # what comes before the first prompt is R's greeting
                yield Entry("\n".join(command), "".join(output))
            command, output = [line[prompt.end() :]], []
        elif command and not output and _CONTINUATION.match(line):
            command.append(line[2:])
        elif mark is None:
            output.append(line + "\n")
        elif line.startswith(mark):
            output.append(_unmarked(line, mark))


def _unmarked(line: str, mark: str) -> str:
    return line[len(mark) :].removeprefix(" ") + "\n"


def _from_marked(lines: list[str], mark: str) -> Iterator[Entry]:
    """Code, with each command's output in comments below it."""
    code, output = list[str](), list[str]()
    for line in [*lines, "end"]:
        if line.startswith(mark):
            output.append(_unmarked(line, mark))
            continue
        if output:
            *silent, last = list(_split_code("\n".join(code))) or [""]
            yield from map(Entry, silent)
            yield Entry(last, "".join(output))
            code, output = [], []
        code.append(line)
    yield from map(Entry, _split_code("\n".join(code[:-1])))


@dataclass
class Transcript:
    """R's commands and what each printed: `transcript["summary(fit)"]`."""

    entries: list[Entry]

    @classmethod
    def read(cls, path: Any, fileEncoding: str = "") -> "Transcript":
        """Read an `.Rout` file, a pasted console, or the output of knitr (`##`) or reprex (`#>`)."""
        return cls.parse(read_text(path, fileEncoding))

    @classmethod
    def parse(cls, text: str) -> "Transcript":
        """Like `read`, from the text itself."""
        lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
        if not _PROMPT.match(lines[0]):
            lines = _code_blocks(lines)
        mark = _output_mark(lines)
        if any(map(_PROMPT.match, lines)):
            entries = _from_console(lines, mark)
        elif mark:
            entries = _from_marked(lines, mark)
        elif not text.strip():
            entries = iter([])
        else:
            raise RError("no R commands found: they follow a '> ' prompt, or have output marked '##' or '#>'")
        return cls([entry for entry in entries if entry.command.strip() or entry.output.strip()])

    @cached_property
    def _by_command(self) -> dict[tuple[str, ...], list[Entry]]:
        found: dict[tuple[str, ...], list[Entry]] = {}
        for entry in self.entries:
            found.setdefault(_key(entry.command), []).append(entry)
        found.pop((), None)
        return found

    @property
    def commands(self) -> list[str]:
        """The commands in order, without the lines that are only comments."""
        return [entry.command for entry in self.entries if _key(entry.command)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.commands)

    def __contains__(self, command: str) -> bool:
        return _key(command) in self._by_command

    def outputs(self, command: str) -> list[str]:
        """What `command` printed each time that it ran, without R's warnings."""
        if command not in self:
            raise RError(f"the transcript has no command '{command}'{did_you_mean(command, self.commands)}")
        return [_WARNINGS.sub("", entry.output) for entry in self._by_command[_key(command)]]

    def __getitem__(self, command: str) -> str:
        first, *others = self.outputs(command)
        if any(output != first for output in others):
            raise RError(
                f"'{command}' ran {len(others) + 1} times with different output: pick one from .outputs(command)"
            )
        return first
