"""What this adds to the ruleset."""

from rules.games.open_table.combat import approval, topics
from rules.games.open_table.combat.commands import saves, settings, use
from rules.games.open_table.combat.keys import FightRoll, FightTopic
from rules.games.open_table.parts import Part

PART = Part(
    actions=(use.use, saves.save, settings.settings),
    options=(approval.OPTION,),
    steps=(approval.Approval,),
    roll_keys=FightRoll,
    event_topics=FightTopic,
    story_files=("data/story_fights.toml",),
    topics=lambda: topics.TOPICS,
)
