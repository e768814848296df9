"""Importing and exporting sheets."""

from collections.abc import Iterator

from rules.games.open_table.parts import Part
from rules.games.open_table.sheet_files import reading
from rules.games.open_table.sheet_files.exporting import export_sheet
from rules.games.open_table.sheet_files.importing import import_sheet
from rules.games.open_table.sheet_files.keys import FileTopic
from rules.kit import Topic, text


def _topics() -> Iterator[Topic]:
    yield Topic(
        "Importing",
        [
            text("`/table sheet import` fills a sheet from a JSON file, with attacks and spells to use."),
            reading.PATHBUILDER,
            reading.BEYOND,
            text("At a new level, import again. Wounds, spent slots, coins and gear stay as they are here."),
            text("`/table sheet export` gives a file that any later game can import."),
        ],
        ("import", "export", "pathbuilder", "d&d beyond", "dndbeyond"),
    )


PART = Part(
    actions=(import_sheet, export_sheet),
    event_topics=FileTopic,
    story_files=("data/story_files.toml",),
    topics=_topics,
)
