"""What `/rules` says of health, rests, gifts and companions."""

from rules.kit import Topic, text

TOPICS = (
    Topic(
        "Health",
        [
            "With a system, a foe shows only as unhurt, hurt, bloodied (half or less) or down, and dies at 0 Hp.",
            "A hero or ally falls instead, and loses their turns. The bot rolls their death saves, or in "
            "Pathfinder their recovery checks, and any healing wakes them.",
            text("Outside turns, `/table death-save` rolls one. The condition `Stable` stops them."),
            text("A GM brings back the dead with `/table condition remove Dead`, or by giving them Hp."),
        ],
        ("hp", "death saves", "recovery checks", "bloodied", "0 hp"),
    ),
    Topic(
        "Concentration",
        [
            "In 5e you hold one such spell at a time, and casting another ends the first.",
            "Damage calls for a Con save, which the bot rolls: DC 10, or half the damage if that is more.",
            "Failing it, falling or being incapacitated ends the spell and the conditions that it gave.",
            text("`/table condition remove Concentrating` lets it go."),
        ],
        ("concentrating",),
    ),
    Topic(
        "Resting",
        [
            text("`/table rest kind:short` spends 5e's Hit Dice for you; `dice:2` says how many."),
            text("It refills Pact Slots, Focus and any track written as `Ki: 3/3 per short rest`."),
            text("`kind:long` restores Hp, slots and other uses, but not Stress, XP, ammunition or charges."),
            text("The post says what it left. `track:Arrows` refills one of those."),
        ],
        ("short rest", "long rest", "hit dice"),
    ),
    Topic(
        "Giving",
        [
            text("`/table give Potion to Tor`, `/table give 5 Arrows to Tor` or `/table give 15 gp to Tor`."),
            text("A GM with no seat gives anything from nowhere, or adds `who:Ogre` to give from its sheet."),
            "A weapon's action line goes with it. A gift from your private list stays private.",
        ],
        ("coins", "loot", "trade"),
    ),
    Topic(
        "Companions",
        [
            text("`/table npc companion Fang from:wolf` adds an ally that you play."),
            text("Add `who:Fang` to act or edit for it. It has its own place in the turn order."),
            text("A GM hands any NPC to a player with `/table npc assign`, and takes it back the same way."),
        ],
        ("pet", "familiar", "sidekick"),
    ),
)
