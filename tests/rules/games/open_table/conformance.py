from rules.engine import GM, Stream, UserText
from rules.games.open_table.state import Field
from rules.games.open_table.views.visibility import card_sets
from rules.kit import zones
from tests.rules.games.open_table.battle_map import scrambling

_FIGHT = (
    (0, "set Hp 9/12, AC 12, Slots 1 2/2, Hit Dice 2/2 d8, Gold 12 gp"),
    (0, "set Dagger: +4 to hit, 1d4+2 piercing"),
    (0, "set Shield: reaction, +5 AC, costs Slots 1"),
    (1, "set Hp 6/8, AC 15"),
    (1, "set Burning Hands: DC 13 Dex save, 3d6 fire, half, 15 ft cone"),
    (1, "set Gear: rope, Potion x3 visibility:counted"),
    (1, "npc companion Owl sheet:Hp 0/3"),
    ("gm", "npc add Goblin x2 from:goblin"),
    ("gm", "npc add from:giant-spider hidden:yes"),
    ("gm", "grid new 8x6"),
    ("gm", "grid hide F1-H6"),
    ("gm", "grid wall E1-G1, G2-G3"),
    ("gm", "grid place Players A2"),
    ("gm", "grid place Goblin B3, H2"),
    ("gm", "grid place who:Giant Spider at:C5"),
    ("gm", "order start initiative"),
    ("gm", "order remove Owl"),
)
SETUPS = [
    {"players": 2, "scenario": "", "options": {}, "has_gm": True},
    {"players": 2, "options": {"system": "5e"}, "has_gm": True, "own_opening": _FIGHT},
    {"players": 3, "options": {"system": "pf2e", "approval": "on"}, "own_opening": _FIGHT},
    {"players": 4, "scenario": "", "options": {}},
]
QUICK_STRIDE = 4  # A position offers many times the moves of a board game's.
UNTOLD_TOPICS = ("private-roll", "npc-prepared", "card-received")
OPENING = [
    (0, "set Hp 9/12, Dex +2"),
    (0, "set Debt: 40 visibility:private"),
    (1, "set Hp 6/8"),
    (1, "set Loot: ring, map, key visibility:counted"),
    ("gm", "npc add Goblin x2 sheet:Hp 7/7, Init +2 visibility:private"),
    ("gm", "npc add Ogre hidden:yes"),
    ("gm", "random new name:Weather entries:Sun x2, Rain"),
    ("gm", "deal count:3"),
    ("gm", "order start initiative"),
]
# For the screenshots, since random play has none.
BIG_MOMENT = [
    ("gm say", {"text": "Something large has been standing behind the door all along."}),
    ("do", {"orders": "npc reveal Ogre; wait"}),
    ("gm pause", {}),  # Which posts the GM's open turn.
]


def scramble(g, viewer, rng):
    """Nobody knows a deck's order. A GM with no seat knows all else, and others only their own."""
    state = g.state
    scrambling.scramble(g, viewer, rng)
    zones.scramble(card_sets(g, state.sheets), viewer, Stream(rng.randbytes(8)))
    if viewer == GM:
        return

    def nonsense():
        return UserText.builtin(f"secret {rng.random()}")

    unknown = [sheet for sheet in state.sheets if sheet.keeper != viewer]
    for sheet in unknown:
        sheet.name = nonsense() if sheet.hidden else sheet.name
        sheet.fight = None
    for fields in (state.counters, *(sheet.fields for sheet in unknown)):
        fields.insert(0, Field(nonsense(), amount=1, most=2, visibility="private"))
        for field in fields:
            if field.visibility != "public":
                field.name = nonsense() if field.visibility == "private" else field.name
                field.items = [nonsense() for _ in field.items]
                field.amount = None if field.amount is None else rng.randrange(50)
    for result in (result for table in state.tables for result in table.results):
        result.text = nonsense()
