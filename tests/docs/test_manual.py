"""The manual's examples run, its links lead somewhere, and its reference is current."""

import re
from pathlib import Path

import pytest

from rules import catalog
from scripts import reference

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(block, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, block in enumerate(
        re.findall(r"^```turnpost\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    )
]


@pytest.mark.parametrize("example", EXAMPLES)
async def test_every_line_of_an_example_is_accepted(room, example):
    lines = [line for line in example.splitlines() if line.strip() and not line.startswith("#")]
    assert (await room.ok(*lines)).ok


def test_the_command_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.render(), "run scripts/dev scripts.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_within_the_manual_leads_somewhere(page):
    outside_code = re.sub(r"`[^`\n]+`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", outside_code)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text("utf-8")] == []


@pytest.mark.parametrize("name", catalog.names())
def test_neither_the_bot_nor_the_engine_names_a_ruleset(name):
    sources = [*(ROOT / "bot").rglob("*.py"), *(ROOT / "rules" / "engine").rglob("*.py")]
    # "table" is also the plain word for where any game is played.
    pattern = r"open_table|ruleset\(.table|name == .table" if name == "table" else name
    assert [path.name for path in sources if re.search(pattern, path.read_text("utf-8"), re.I)] == []
