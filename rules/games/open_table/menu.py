"""The table's features, and every action as the panel lists them."""

from rules.games.open_table.actions import (
    asking,
    companions,
    conditions,
    counters,
    decks,
    giving,
    npcs,
    random_tables,
    sequence,
    sheets,
)
from rules.games.open_table.battle_map.part import PART as BATTLE_MAP
from rules.games.open_table.combat.part import PART as COMBAT
from rules.games.open_table.scenes.part import PART as SCENES
from rules.games.open_table.sheet_files.part import PART as SHEET_FILES
from rules.games.open_table.srd.part import PART as SRD
from rules.games.open_table.upkeep.part import PART as UPKEEP
from rules.games.open_table.upkeep.rests import resting

PARTS = (COMBAT, BATTLE_MAP, UPKEEP, SRD, SHEET_FILES, SCENES)
ACTIONS = (
    *COMBAT.actions,
    *(sheets.set_field, sheets.paste, resting.rest, giving.give, conditions.add, conditions.remove),
    *(asking.call, asking.vote, asking.sealed, asking.close, asking.change),
    *(sequence.start, sequence.end, sequence.add, sequence.remove, sequence.next_round),
    *(npcs.add, npcs.reveal, npcs.remove, companions.add, companions.assign),
    *(decks.draw, decks.play, decks.discard, decks.give, decks.deal, decks.peek, decks.shuffle),
    *(random_tables.roll, counters.set_counter, sheets.set_visibility, sheets.remove_field),
    *(decks.new, decks.remove, random_tables.new, random_tables.remove, counters.remove_counter),
    *(action for part in PARTS if part is not COMBAT for action in part.actions),
    sequence.done,
)
OLD_SHORT_VERBS = {
    "ca": "call",
    "dea": "deck deal",
    "en": "order end",
    "pa": "sheet paste",
    "st": "order start",
    **dict.fromkeys(("g", "gi", "giv"), "deck give"),
    **dict.fromkeys(("pl", "pla"), "deck play"),
    **dict.fromkeys(("rev", "reve", "revea"), "npc reveal"),
}
