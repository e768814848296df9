"""The status block, as the bot renders it for Discord."""

import re

import pytest

from bot.documents.status import status_parts
from bot.frontends.discord.posting.status_layout import status_messages
from rules.games.dungeon.content.printed import CAST
from tests.rules.games.dungeon.positions import EVERYONE, FILLER, JUNK, Scene
from tests.support import limits
from tests.support.room import Room
from tests.support.shown import status_text

WOUNDS = "Result: foe loses 1 wound"
DRAWS = "Result: the battle is a draw"

# The six sheets of the forum game that this ruleset follows: title, info, Hp, schticks, loot, monsters, cards.
SHEETS = [
    (
        "Belkar Bitterleaf",
        "Halfling, Order of the Stick, Ranger",
        "3/4",
        {
            "Hide": ["n/a Atk, +4 Def, infinite Rng", DRAWS, "Boost: +3 Def"],
            "Leaping Attack": ["+1 Atk and +1 Rng", "into that room", "Boost: +1 Atk, +1 Rng"],
            "Twin Daggers of Doom (weapon)": ["+3 Atk, +1 Def, 0 Rng", WOUNDS, "Boost: +1 wound to a hero"],
        },
        ("3 hidden", "", "6 cards"),
    ),
    (
        "Haley Starshine",
        "Human, Order of the Stick, Rogue",
        "4/4",
        {
            "Greed is Good (flipping)": ["choose your loot"],
            "Longbow (weapon)": [f"+2 Atk, +2 Def, 4 Rng · {WOUNDS} · Boost: +2 Def, +2 Rng"],
            "Sneak Attack": ["+1 Atk and +1 Def at range 0", "undead", "Boost: +1 Atk"],
        },
        ("4 hidden, 1 equipped (Dragon's Hoard: Anyone ×2)", "X, X", "6 cards"),
    ),
    (
        "Elan",
        "Human, Order of the Stick, Bard",
        "4/4",
        {
            "Bard Song": ["+1 Atk or Def more", "Boost: +1 Atk or Def"],
            "Poorly-Planned Illusion (flipping, magic)": [
                "+4 Atk, +4 Def, 2 Rng · Area: all monsters",
                "not Xykon",
                "Boost: +3 Atk, +3 Def",
            ],
            "X-Treme Diplomancy (verbal)": ["+1 Atk, +1 Def, 3 Rng", WOUNDS, "Boost: +1 Atk, +2 Def"],
        },
        ("4 hidden", "", "6 cards"),
    ),
    (
        "Roy Greenhilt",
        "Human, Order of the Stick, Fighter",
        "4/4",
        {
            "Blood Oath of Vengeance": ["against Xykon", "one more boost"],
            "Great Cleavage": ["+1 Atk for each monster", "this turn"],
            "Greenhilt Sword (weapon)": ["+2 Atk, +2 Def, 0 Rng", WOUNDS, "Boost: +2 Atk, +1 Def"],
            "Kickin Back": ["heals 2 Hp"],
        },
        ("3 hidden", "X, X, X", "7 cards"),
    ),
    (
        "Vaarsuvius",
        "Elf, Order of the Stick, Wizard",
        "4/4",
        {
            "Fireball (flipping, magic)": [
                "+5 Atk, n/a Def, 4 Rng · Area: 2 monsters · At range 0 you lose 1 wound",
                "Result: each beaten foe loses 1 wound",
                "Boost: +1 monster",
            ],
            "Magic Missile (magic)": ["+1 Atk, +1 Def, 2 Rng", WOUNDS, "Boost: +2 Def"],
            "Verbose Recitation (verbal)": ["n/a Atk, +3 Def, 3 Rng", DRAWS, "Boost: +3 Def"],
        },
        ("5 hidden", "", "7 cards"),
    ),
    (
        "Durkon Thundershield",
        "Dwarf, Order of the Stick, Cleric of Thor",
        "4/4",
        {
            "Big Heavy Armor (armor)": ["n/a Atk, +6 Def, infinite Rng", DRAWS, "Boost: +3 Def"],
            "Cure Assorted Wounds (flipping, magic)": [
                "heal 1 Hp",
                "on your floor",
                "1 loot",
                "Boost: +1 Hp",
            ],
            "Thor's Hammer (weapon)": ["+1 Atk, +2 Def, 0 Rng", WOUNDS, "Boost: +1 Atk, +2 Def, +1 Rng"],
        },
        ("4 hidden", "", "6 cards"),
    ),
]


@pytest.fixture
async def game(tmp_path):
    async with Room(tmp_path) as room:
        await room.ok("player1: /game new ruleset:dungeon options:length=long")
        for number, name in enumerate(EVERYONE, 1):
            await room.ok(f"player{number}: /game join character:{name}")
        await room.ok("player1: /game start")
        game = await room.game()
    game.current.state.sequence, game.current.state.turn.hero = list(EVERYONE), "Belkar"
    return game


def test_the_block_shows_the_forum_games_six_sheets_field_by_field(game):
    heroes = game.current.state.heroes
    for name, loot, kills, cards in zip(
        EVERYONE, (3, 4, 4, 3, 5, 4), (0, 2, 0, 3, 0, 0), (6, 6, 6, 7, 7, 6), strict=True
    ):
        heroes[name].stash, heroes[name].kills, heroes[name].hand = (
            [JUNK] * loot,
            [FILLER] * kills,
            [FILLER] * cards,
        )
    heroes["Belkar"].hp, heroes["Haley"].equipped = 3, ["Dragon's Hoard"]
    heroes["Roy"].schticks["Kickin Back"] = 1

    block = status_text(game).replace("\\", "")
    shown = re.findall(r"^\*\*(.+)\*\* · (.+)\n\|\|([^|]+)\|\|$", block, re.MULTILINE)
    for number, (found, wanted) in enumerate(zip(shown, SHEETS, strict=True), 1):
        title, info, hp, schticks, (loot, monsters, cards) = wanted
        lines = found[2].split("\n")
        held = f"🎓 {len(schticks)} · 💰 {sum(map(int, re.findall(r'([0-9]) (?:hidden|equipped)', loot)))}"
        assert found[:2] == (title, f"player{number} · ❤️ {hp} · 📍 Entrance · {held}")
        assert lines[:3] == [f"Info: {info}", f"Hp: {hp}", "Schticks:"]
        assert lines[-3:] == [f"Loot: {loot}", f"Monsters: {monsters}".strip(), f"Battle Deck: {cards}"]
        for line, (name, facts) in zip(lines[3:-3], schticks.items(), strict=True):
            assert line.startswith(f"**{name}**: ")
            assert [fact for fact in facts if fact not in line] == []
    order = [line.removesuffix(" ← to move") for line in block.splitlines()[-6:]]
    assert order == [f"{number}. {name} · player{number}" for number, name in enumerate(EVERYONE, 1)]
    assert JUNK not in block


def test_a_sheet_shows_boosted_numbers_and_what_is_flipped(game):
    elan = game.current.state.heroes["Elan"]
    elan.schticks["Poorly-Planned Illusion"], elan.flipped = 3, ["Poorly-Planned Illusion"]
    line = "~~Poorly-Planned Illusion ×3 (flipping, magic)~~ (flipped): +10 Atk, +10 Def, 2 Rng"
    assert line in status_text(game).replace("\\", "")


def test_equipped_loot_shows_its_faces_and_bonus_as_plain_text(game):
    game.current.state.heroes["Roy"].equipped = ["Hilt on a Rope", "Sensible Socks"]
    shown = "2 equipped (Hilt on a Rope: Roy, +1 Range for weapon schticks; Sensible Socks: Roy, Durkon)"
    assert shown in status_text(game).replace("\\", "")


def test_six_heroes_with_every_schtick_fit_discords_limits_with_no_spoiler_cut(game):
    scene = Scene(*EVERYONE)
    for floor in range(1, 6):
        scene.row(floor, 8)
    for key in scene.state.rooms:
        scene.put(
            key, "Sir Reginald the Relentlessly Nice", "Goblin Night-School Mage", "Zombie Queue", FILLER
        )
    game.current.state.rooms = scene.state.rooms
    for name, hero in game.current.state.heroes.items():
        hero.schticks = {card.name: card.copies + 1 for card in CAST[name].schticks}
        hero.equipped = ["Cape of Timely Billowing", "Robe of Prior Citations", "Ergonomic Sword Grip"]
        hero.flipped, hero.kills, hero.stash = list(hero.schticks), [FILLER] * 8, [JUNK] * 12

    block, pages = (
        status_text(game),
        [message.page for message in status_messages(game, status_parts(game), None)],
    )
    for page in pages:
        limits.check_message(
            {"flags": limits.COMPONENTS_V2, "components": page.cards, "allowed_mentions": {}}
        )
    whole = re.compile(r"\|\|Info: [^|]+ cards\|\|")
    assert [sheet for page in pages for sheet in whole.findall(page.text)] == whole.findall(block)
    assert len(whole.findall(block)) == 6
