"""Spell slots and pact magic."""

from rules.games.open_table.sheet_files.beyond.character import Character
from rules.games.open_table.sheet_files.drafts import Draft
from rules.games.open_table.sheet_files.nodes import Node

# By caster level from 1, a digit for each level of slot.
_SLOTS = [
    "2",
    "3",
    "42",
    "43",
    "432",
    "433",
    "4331",
    "4332",
    "43331",
    "43332",
    "433321",
    "433321",
    "4333211",
    "4333211",
    "43332111",
    "43332111",
    "433321111",
    "433331111",
    "433332111",
    "433332211",
]
_PACTS = ("Warlock", "Blood Hunter")
_ROUNDS_UP = 2


def _own_slots(owner: Node) -> list[int]:
    row = owner["definition"]["spellRules"]["levelSpellSlots"].at(owner["level"].number())
    return [count.number(0, 99) for count in row.each(9)]


def add_to(draft: Draft, c: Character, casters: list[Node]) -> None:
    def used(name: str) -> dict[int, int]:
        return {each["level"].number(): each["used"].number() for each in c.root[name]}

    pacts = [each for each in casters if each["definition"]["name"].text in _PACTS]
    others = [each for each in casters if all(each is not pact for pact in pacts) and any(_own_slots(each))]
    slots = _own_slots(others[0]) if others else []
    if others[1:]:
        level = 0
        for each in others:
            rules, levels = each["definition"]["spellRules"], each["level"].number()
            share = rules["multiClassSpellSlotDivisor"].number(0) or 1
            level += (
                -(-levels // share)
                if rules["multiClassSpellSlotRounding"].number() == _ROUNDS_UP
                else levels // share
            )
        slots = list(map(int, _SLOTS[min(level, 20) - 1])) if level else []
    for level, count in enumerate(slots, 1):
        draft.track(f"Slots {level}", count, used("spellSlots").get(level, 0))
    for each in pacts[:1]:
        for level, count in [pair for pair in enumerate(_own_slots(each), 1) if pair[1]][-1:]:
            draft.track("Pact Slots", count, used("pactMagic").get(level, 0), "per short rest")
            draft.put("Pact Level", level)
