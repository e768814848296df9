"""`/table save`: the GM has anyone save against a trap, a fall or a spell that is on no sheet."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.games.open_table.action_lines import reading
from rules.games.open_table.action_lines.model import Save, SheetAction
from rules.games.open_table.combat import rulebooks
from rules.games.open_table.combat.resolving import deeds, plans, turn
from rules.games.open_table.combat.sheets.costs import Price
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.rules.sheet import field_names
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.upkeep import conditions
from rules.kit import GM, Args, Kind, Option, Param, Refusal, SeatId, UserText, action, quote
from rules.kit.guards import only_if

_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")


def _saves(g: TabletopGame, seat: SeatId, args: Args) -> list[Option]:
    book = rulebooks.of(g)
    others = {name: [other for other, own in book.other_saves.items() if own == name] for name in book.saves}
    return [
        Option(
            name,
            aliases=[
                *(full for full in _ABILITIES if field_names.usual(full) == name.casefold()),
                *others[name],
                f"{name} save",
            ],
        )
        for name in book.saves
    ]


def _read(ability: str, dc: int, damage: str) -> SheetAction:
    if not damage:
        return SheetAction(save=Save(str(dc), ability))
    read = reading.read(f"DC {dc} {ability} save, {damage}")
    if not (read and read.save and (read.save.damage or read.save.inflicts)) or read.remarks:
        raise Refusal(
            f"{quote(damage)} is not clear as damage or a condition. Write it as in: 3d6 fire, half, Prone"
        )
    return SheetAction(
        save=replace(read.save, dc=str(dc)), traits=tuple(t for t in read.traits if t == "magical")
    )


def _names_first(present: Sequence[Character], words: str) -> tuple[list[str], str]:
    """Loose words all go to `damage`, so `Troll, Mira 2d6 fire` is parted here."""
    known = {name.casefold(): name for name in people.targets(present)}
    for gap in reversed([found.start() for found in re.finditer(" ", words)]):
        named = [known.get(name.strip().casefold()) for name in words[:gap].rstrip(", ").split(",")]
        if all(named):
            return list(filter(None, named)), words[gap + 1 :]
    return [], words


@action(
    "save",
    "Roll saves for anyone, and apply damage",
    Param("ability", "Such as Dex", _saves),
    Param("dc", "To meet", kind=Kind.NUMBER, low=1, high=99),
    who_param("The players if left out", people.in_sight),
    Param("damage", "Such as 3d6 fire, half, Prone", ("2d6 fire, half",), kind=Kind.TEXT, required=False),
    blocked_reason=only_if(people.in_sight, "Nobody is here to roll. /table npc add makes an NPC."),
    label="Roll saves",
    anytime=True,
    gm=True,
)
def save(
    t: TabletopMove, seat: SeatId, ability: str, dc: int, who: Sequence[str] = (), damage: str = ""
) -> None:
    present = people.in_sight(t, seat)
    if not who:
        who, damage = _names_first(present, damage)
    named = people.picked(present, who) or people.players(t) or present
    sheets = [sheet for sheet in named if not conditions.is_dead(sheet)] or named
    gm, line = t.state.sheet(GM), Line(UserText.builtin("calls for saves"), _read(ability, dc, damage))
    plan = plans.Plan(gm, line, [plans.ready(t, seat, gm, line, Price())], Price(), plans.Extra())
    turn.check_size([plan], len(sheets))
    deeds.saves(deeds.Run(t), plan.deeds[0], sheets, plan.extra)
