"""The top of `/turn`."""

from collections.abc import Iterator, Sequence

from rules.games.open_table.battle_map import measuring
from rules.games.open_table.combat import reactions
from rules.games.open_table.combat.sheets import standing
from rules.games.open_table.rules import stages, systems, turns
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import fields, hit_points, sheet_actions
from rules.games.open_table.state import Character, TabletopGame
from rules.games.open_table.views import sheets, status
from rules.kit import GM, Piece, SeatId, join, meter, text

METER_WIDTH = 5
MOST_TRACKS = 6
MOST_OF_A_SIDE = 8


def _vitals(g: TabletopGame, sheet: Character) -> list[Piece]:
    tracks = [
        text("{}{} {}", sheets.icon_of(field), field.name, meter(field.amount or 0, field.most, METER_WIDTH))
        for field in sheet.fields
        if field.most is not None
    ]
    return [*tracks[:MOST_TRACKS], *_conditions(g, sheet)]


def _conditions(g: TabletopGame, sheet: Character) -> list[Piece]:
    return [text("🌀 {}", join(held))] if (held := sheets.conditions(sheet, g)) else []


def _d20_vitals(g: TabletopGame, sheet: Character) -> Iterator[Piece]:
    """Two lines at most, so that the suggested turns are on a phone's first screen."""
    hp, temp, ac = hit_points.of(sheet), hit_points.number(sheet, "temp hp"), standing.number(sheet, "AC")
    first: list[Piece] = []
    if hp:
        first.append(text("❤️ {} {}", hp.name, meter(hp.amount or 0, hit_points.top(sheet, hp), METER_WIDTH)))
    first += [f"+{temp.amount} temporary"] if temp and temp.amount else []
    first += [f"🛡️ AC {ac.amount}"] if ac else []
    # Slots come first, and Hit Dice, which no fight spends, last.
    held = sorted(
        (field for field in sheet.fields if field.most and field is not hp),
        key=lambda field: (
            "slots" not in field.name.casefold(),
            field.name.casefold().startswith("hit dice"),
        ),
    )
    tracks = [text("{}: {}", field.name, fields.figure(field)) for field in held]
    yield from (join(line, " · ") for line in (first, tracks[:MOST_TRACKS]) if line)
    yield from _conditions(g, sheet)


def _in_brief(g: TabletopGame, own: Character, sheet: Character) -> Piece:
    hp, feet = hit_points.of(sheet), measuring.feet_between(g, own, sheet)
    notes: list[Piece] = (
        [fields.figure(hp)] if hp else [sheet.health] if sheet.health not in ("", "unhurt") else []
    )
    held = sorted((each.name for each in sheet.conditions), key=lambda name: not name.startswith("Dying"))
    notes += [*held[:2], *([f"{feet} ft"] if feet else [])]
    return text("{} ({})", sheet.name, join(notes)) if notes else sheet.name


def _side(g: TabletopGame, own: Character, title: str, side: Sequence[Character]) -> Iterator[Piece]:
    shown = [_in_brief(g, own, sheet) for sheet in side[:MOST_OF_A_SIDE]]
    more = [f"{len(side) - MOST_OF_A_SIDE} more"] if side[MOST_OF_A_SIDE:] else []
    if shown:
        yield text("**{}** {}", title, join([*shown, *more], " · "))


def _fight(g: TabletopGame, seat: SeatId, own: Character) -> Iterator[Piece]:
    """Those in the turn order. A player is told only of the friends who need help."""
    ordered = [s for place in turns.places(g) for s in turns.members(g, place) if s is not own]
    foes = [sheet for sheet in ordered if not sheet.is_of_party and sheet.health != "down"]
    party = [s for s in ordered if s.is_of_party and (seat == GM or s.health in ("bloodied", "down"))]
    yield from _side(g, own, "Foes", sorted(foes, key=lambda foe: measuring.feet_between(g, own, foe) or 0))
    yield from _side(g, own, "Party" if seat == GM else "In trouble", party)


def panel(g: TabletopGame, seat: SeatId) -> Iterator[Piece]:
    own, has_system = g.state.sheet(seat), systems.of(g) != systems.NONE
    npcs_due = turns.npcs_due(g) if g.is_gm(seat) else []
    if counters := status.counters(g):
        yield text("🧮 {}", join(counters, " · "))
    if has_system:
        yield from _d20_vitals(g, own)
        yield from _fight(g, seat, own)
    else:
        yield from _vitals(g, own)
        yield from (
            text("**{}** {}", npc.name, join(shown, " · ")) for npc in npcs_due if (shown := _vitals(g, npc))
        )
    yield from reactions.offers(g, seat)
    for deck, hand in sheets.hands(g, own, seat):
        yield text("🃏 **Your hand** ({}) {}", deck, hand)
    if people.is_nameless(own):
        yield text("`/table sheet set Name: Wren` gives you a name in place of {}.", own.name)
    yield from _tips(g, own, npcs_due)


def _tips(g: TabletopGame, own: Character, npcs_due: Sequence[Character]) -> Iterator[Piece]:
    seat, has_system = own.id, systems.of(g) != systems.NONE
    if seat in turns.turn_of(g):
        if any(sheet_actions.of(sheet.fields) for sheet in (own, *npcs_due)):
            return  # The buttons below say it.
        yield text("Post what you do, roll with `/roll`, then tap **Done**.")
        if has_system:
            yield text("A line such as `Spear: +4 to hit, 1d6+2` on a sheet makes that attack one tap.")
    elif seat == GM and g.question_for(seat):
        return  # A ruling waits, and needs no tips above it.
    elif seat == GM:
        yield text(
            "`/table sheet set Hp -2 who:NAME` edits a sheet. See `/rules fights`, `/rules maps` and `/rules scenes`."
        )
    elif not own.fields:
        yield text("Your sheet is blank. **Paste a sheet** fills it in one go.")
        if has_system:
            yield text("`/table sheet import` reads a file from D&D Beyond or Pathbuilder.")
    elif not stages.here(g).sequence:
        yield text("Post whenever you like. `/roll` rolls, and `/table sheet set Hp -2` keeps count.")
