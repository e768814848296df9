"""What this adds to the ruleset."""

from rules.games.open_table.parts import Part
from rules.games.open_table.upkeep import topics
from rules.games.open_table.upkeep.keys import EventTopic, RollKey
from rules.games.open_table.upkeep.rests import resting

PART = Part(
    actions=(resting.death_save,),
    roll_keys=RollKey,
    event_topics=EventTopic,
    story_files=("data/story_upkeep.toml",),
    topics=lambda: topics.TOPICS,
)
