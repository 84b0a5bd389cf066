"""The porting page stays complete."""

import re
from pathlib import Path

import rstyle

DOCS = Path(__file__).parent.parent / "docs"
PAGE = (DOCS / "porting.md").read_text("utf-8")


def test_it_lists_each_public_name_once():
    names = PAGE.partition("## Names")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"`(\w+)`", names)) == sorted(rstyle.__all__)


def test_its_links_lead_to_headings():
    for page, anchor in re.findall(r"\]\(([\w-]+\.md)#?([\w-]*)\)", PAGE):
        headings = re.findall(r"(?m)^#+ (.*)", (DOCS / page).read_text("utf-8"))
        assert anchor in ["", *(re.sub(r"[^\w ]", "", h).lower().replace(" ", "-") for h in headings)], page
