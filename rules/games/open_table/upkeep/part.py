"""What this adds to the ruleset."""

from rules.games.open_table.parts import Part
from rules.games.open_table.upkeep.keys import EventTopic, RollKey

PART = Part(roll_keys=RollKey, event_topics=EventTopic)
