"""What `/rules` says of fights."""

from rules.kit import Topic

TOPICS = (
    Topic(
        "Attacking",
        [
            "Write an action on your sheet, as in Warhammer: +5 to hit, 1d8+3 bludgeoning. Then /table use "
            "rolls it against the target's AC, rolls damage and applies it. /do use Warhammer Goblin 1 also "
            "ends your turn.",
            "Several attacks stay on the first target named, and move to the next when it falls. A spell's "
            "rays and darts are dealt out in turn. Dagger x2 says how many attacks to make.",
            "A GM's use is by the NPCs that are up, dealt out to the targets in turn. The action Attack is "
            "each one's usual attack.",
        ],
    ),
    Topic(
        "Reactions",
        [
            "Nobody waits for a reaction. If a line such as Shield: reaction, +5 AC, costs Slots 1 would stop "
            "a hit that you have taken, you are told, and have until your next turn ends to /table use it.",
            "The damage, its conditions and any fall are undone. You have one reaction a round, and one that "
            "would not help is refused at no cost.",
        ],
    ),
)
