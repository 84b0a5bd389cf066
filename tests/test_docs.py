"""The examples in the README and under docs/ run, and print what they show."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if "```pycon" in page.read_text("utf-8")
]


def marking_blank_lines(block):
    """R's output has blank lines, which doctest would take for the end of an example."""
    return re.sub(r"(?m)^[ \t]*\n(?!\n*(>>> |\Z))", "<BLANKLINE>\n", block)


class IgnoringLineEnds(doctest.OutputChecker):
    def check_output(self, want, got, optionflags):
        def tidy(text):
            lines = text.replace("<BLANKLINE>", "").expandtabs().strip("\n").split("\n")
            return "\n".join(line.rstrip() for line in lines).strip("\n")

        return super().check_output(tidy(want), tidy(got), optionflags)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    text = "\n".join(map(marking_blank_lines, blocks))
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": "__main__"}, page.name, str(page), 0)
    result = doctest.DocTestRunner(IgnoringLineEnds(), optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted
    assert not result.failed
