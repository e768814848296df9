"""What `/rules` explains. A pack's cards and tables may be secret, so they are left out."""

from rules.kit import Topic, text

TOPICS = (
    Topic(
        "Fields",
        [
            text(
                "`Hp 3/4` makes a track, `Dex: +3` a number, `Bow: 1d20+@Dex` a saved roll and `Notes: …` text."
            ),
            text("`Hp -2` and `Gold +1d6` do the arithmetic. A track stays between 0 and its top."),
            text("`Loot + rope` and `Loot - rope` edit a list. `Gold = 3d6` rolls a new value."),
        ],
        ("sheets", "tracks", "lists", "saved rolls"),
    ),
    Topic(
        "Secrets",
        [
            text(
                "A counted field shows others only how many things it holds. A private one does not show at all."
            ),
            text(
                "A GM with no seat sees every field and hand. A GM with a seat sees only their own and their NPCs'."
            ),
            text("A GM with a seat edits another's private field, unseen, by adding `visibility:private`."),
        ],
        ("private", "counted", "visibility"),
    ),
    Topic(
        "Fights",
        [
            text("`/table npc add Goblin x3 from:goblin`, then `/table order start initiative`."),
            text("An action is a line of your sheet, such as `Axe: +5 to hit, 1d8+3 slashing`."),
            text("`/table use Axe Goblin 1` rolls it and deals the damage. `/done` ends your turn."),
            text("The GM plays a whole group at once: `/table use Scimitar targets:Mira, Tor who:Goblin`."),
            text(
                "With `system=5e` or `pf2e`, the fallen lose their turns. "
                "With neither, `/table condition add Dead who:Goblin 1` takes one out."
            ),
            text("`/table order end` goes back to free play."),
            text("`/rules` also has Attacking, Reactions, Bestiary, Spells, Importing and Battle maps."),
        ],
        ("combat", "damage", "5e", "d&d", "pf2e", "pathfinder"),
    ),
    Topic(
        "Hidden roles",
        [
            text("`/table deck new Roles cards:Werewolf, Seer, Villager x3`, then `/table deck deal`."),
            text(
                "At night, `/table sealed Your move? blind:True`. Ask everyone: the post names who is asked."
            ),
            text("`/whisper` tells one player a result. `/table condition add Dead who:NAME` takes one out."),
            text("By day, `/table vote Who hangs?`"),
            text("With the usual roles, `/game new ruleset:mafia` does all this, and needs no host."),
        ],
        ("werewolf", "mafia", "night"),
    ),
    Topic(
        "Ordered play",
        [
            text(
                "Play is free, with no clock, until a GM uses `/table order start`. `/done` ends your turn."
            ),
            text(
                "Initiative is 1d20 plus a sheet's Init, or the roll saved there. Copies roll once, together."
            ),
            text("Players win ties. Allies who are next to each other in the order go in any order."),
        ],
        ("initiative", "turns"),
    ),
    Topic(
        "Conditions",
        [
            text(
                "A condition with rounds counts down as each round ends. In free play `/table round` ends one."
            ),
            text(
                "Whoever is Dead or Out takes no turns, and is left out of deals and questions unless named."
            ),
            text("One can also last `until:end of Mira's next turn`."),
            text("`/rules Prone` explains one of D&D's or Pathfinder's, and says what the bot applies."),
        ],
    ),
    Topic(
        "Decks",
        [
            text("A standard 52 is always to hand. `/table deck new` or `/gm pack` brings your own."),
            text(
                "Played cards lie face up and discards face down. Both are shuffled back in when a deck runs out."
            ),
        ],
        ("cards", "hands"),
    ),
    Topic(
        "Dice",
        [
            text("`/roll` takes `2d6+3`, `4d6kh3`, `1d20+5 adv`, `3d6!`, `5d6>=4`, `6x 4d6` and more."),
            text("`@Dex` is a number or saved roll from your sheet, and `@Goblin.Attack` one from another."),
        ],
        ("notation",),
    ),
)
