"""What this adds to the ruleset."""

from rules.games.open_table.parts import Part
from rules.games.open_table.srd import glossary, spellbook

PART = Part(
    actions=(spellbook.add,),
    story_files=("srd/data/faces.toml", "srd/data/story_spells.toml"),
    topics=lambda: glossary.TOPICS,
)
