import pytest
from jinja2 import DictLoader

from bot.documents import wording
from bot.documents.blocks import Document, paragraphs
from bot.render.dialects import DISCORD_MARKDOWN
from bot.render.markup import render


@pytest.mark.parametrize(
    ("template", "shown"),
    [
        ("**{{ name }}** {{ score }}", r"**\*Ann** 3"),
        ("{% macro bold(v) %}**{{ v }}**{% endmacro %}{{ bold(name) }} {{ score }}", r"**\*Ann** 3"),
        ("{% set title %}**{{ name }}**\nScore{% endset %}{{ title }} {{ score }}", "**\\*Ann**\nScore 3"),
        ("{% filter upper %}x {{ score }}{% endfilter %}", "X 3"),
        ('{{ []|join(", ") or "none" }}', "none"),
    ],
)
def test_a_templates_own_marks_work_and_its_values_stay_text(template, shown, monkeypatch):
    monkeypatch.setattr(wording._ENVIRONMENT, "loader", DictLoader({"test": template}))
    lines = wording.lines("test", name="*Ann", score=3)
    assert render(Document(paragraphs(lines)), DISCORD_MARKDOWN) == shown
