"""`/table rest`, and `/table death-save` for those who cannot."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.games.open_table.keys import EventTopic as TableTopic
from rules.games.open_table.rules import stages, systems
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.cast.params import who_param
from rules.games.open_table.rules.edits.editing import Editor
from rules.games.open_table.rules.sheet import values
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.upkeep import conditions, dying, telling
from rules.games.open_table.upkeep.keys import EventTopic
from rules.games.open_table.upkeep.rests.recovery import MOST_HIT_DICE, Recovery, RestKind
from rules.kit import GM, Args, Kind, Option, Param, SeatId, action

KINDS = (
    Option("short", "Short rest", "Spends Hit Dice, and refills what a short rest does"),
    Option("long", "Long rest", "A night's sleep: Hp, slots and daily uses", aliases=("night",)),
)


def _resting(g: TabletopGame, seat: SeatId, who: Sequence[str]) -> list[Character]:
    if who or seat != GM:
        return people.own_unless(g, seat, who)
    return list(filter(people.in_play, people.players(g)))


def _tracks(g: TabletopGame, seat: SeatId, args: Args) -> list[str]:
    sheets = _resting(g, seat, args.get("who", ()))
    tracks = [field for sheet in sheets for field in people.readable(seat, sheet) if field.most is not None]
    return list({field.name.casefold(): field.name for field in tracks}.values())


@action(
    "rest",
    "Refill tracks such as Hp 3/4",
    who_param("Who rests: you, or for a GM the players", people.editable),
    Param("track", "Only these, with commas", _tracks, kind=Kind.MANY, required=False, free_form=True),
    Param("kind", "Short or long, by the rules", KINDS, required=False),
    Param("dice", "Hit Dice to spend", kind=Kind.NUMBER, required=False, high=MOST_HIT_DICE, in_panel=False),
    anytime=True,
    seatless=True,
)
def rest(
    t: TabletopMove,
    seat: SeatId,
    who: Sequence[str] = (),
    track: Sequence[str] = (),
    kind: RestKind | None = None,
    dice: int | None = None,
) -> None:
    sheets = _resting(t, seat, who)
    if not (kind or track) and dice is not None:
        kind = "short"
    elif not (kind or track) and systems.of(t) != systems.NONE:
        kind = "long"
        t.notice(seat, "That was a long rest. For a short one, `/undo` and add `kind:short`.")
    if track or not kind:
        _announce(t, sheets, "Rest")
        _refill(Editor(t, seat), sheets, track)
        return
    if not who:
        owners = [sheet.id for sheet in sheets]
        companions = (npc for npc in people.npcs(t, seat) if people.is_companion(t, npc))
        sheets += [npc for npc in companions if npc.keeper in owners and people.in_play(npc)]
    _announce(t, sheets, f"{kind.capitalize()} rest", kind)
    for sheet in sheets:
        _recover(t, sheet, kind, dice)


def _announce(t: TabletopMove, sheets: Sequence[Character], title: str, beat: str = "") -> None:
    seen = [sheet for sheet in sheets if not sheet.hidden]
    if seen or not sheets:
        t.log(
            "**{}** {}",
            title,
            people.names(seen) if seen else "Nobody is here.",
            topic=TableTopic.REST,
            subject=people.subject(seen),
            beat=beat if seen else "nobody",
            facts=facts.of_sheets(seen) if seen else {},
        )


def _refill(editor: Editor, sheets: Sequence[Character], only: Sequence[str]) -> None:
    for sheet in sheets:
        for old in editor.changeable(sheet):
            new = values.as_read_today(old)
            is_low = new.most is not None and (new.amount or 0) < new.most
            if is_low and (not only or old.name.casefold() in map(str.casefold, only)):
                editor.put(sheet, old, replace(new, amount=new.most))


def _recover(t: TabletopMove, sheet: Character, kind: RestKind, dice: int | None) -> None:
    if conditions.is_dead(sheet) or sheet.death_saves:
        why = "is dying, and must first be healed or stable." if sheet.death_saves else "is dead."
        telling.say(t, sheet, why, topic=EventTopic.RESTED)
        return
    recovery = Recovery(t, sheet, kind)
    recovery.run(dice)
    if line := recovery.public.line():
        telling.say(t, sheet, line, topic=EventTopic.RESTED)
    if line := recovery.private.line():
        t.tell(sheet.keeper, "**{}** {}", sheet.name, line, topic=EventTopic.RESTED, subject=sheet.id)


def _has_turns(g: TabletopGame, sheet: Character) -> bool:
    sequence = stages.of(g, sheet).sequence
    return bool(sequence and any(sheet.id in place.members for place in sequence.places))


def _dying(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [sheet for sheet in people.editable(g, seat) if sheet.death_saves and not _has_turns(g, sheet)]


def _why_no_save(g: TabletopGame, seat: SeatId) -> str | None:
    if not any(sheet.death_saves for sheet in g.state.sheets):
        return "Nobody is dying. With a system, a hero at 0 Hp is."
    if _dying(g, seat):
        return None
    if any(sheet.death_saves for sheet in people.editable(g, seat)):
        return "While turns run, the bot rolls it when their turn comes."
    return "You are not dying, and only a GM rolls for someone else."


@action(
    "death-save",
    "Roll one outside turns",
    who_param("Who is dying", _dying),
    blocked_reason=_why_no_save,
    label="Roll a death save",
    aliases=("death save", "recovery check"),
    anytime=True,
    seatless=True,
)
def death_save(t: TabletopMove, seat: SeatId, who: Sequence[str] = ()) -> None:
    for sheet in people.picked(_dying(t, seat), who) or _dying(t, seat):
        dying.roll_to_live(t, sheet)
