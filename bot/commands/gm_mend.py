"""`/gm`: mending rolls and state."""

import json
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from bot.commands.context import Context, need_gm, need_seat, need_started
from bot.commands.model import CONFIRM, MOST_IN_MENU, Opt, Reply, command
from bot.commands.seats import ANY_PLAYER
from bot.referee import history, moves, posting, seating
from bot.referee import override as overriding
from bot.store.match import Match
from rules.engine import GM, Option, Refusal, SeatId, Words, play, plural, state_paths, text
from rules.engine.chance import Forced
from rules.engine.names import quote, suggest

MOST_SCANNED = 200
MOST_FORCED = 100
LONGEST_SHOWN = 300


async def _gm_look(ctx: Context) -> tuple[Match, SeatId]:
    m = await ctx.look()
    need_gm(m)
    return m, need_seat(m)


def _number(typed: str, what: str) -> int:
    digits = typed.lower().removeprefix(what).strip(" #").partition(" ")[0]
    if not digits.isdecimal() or len(digits) > 9:
        raise Refusal(
            f"{quote(typed)} is not a {what} number. Posts show them, and the option lists the latest."
        )
    return int(digits)


async def _complete_roll(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    m, seat = await _gm_look(ctx)
    found: dict[int, Option] = {}
    async for entry, stands in ctx.store.log.backwards(m):
        for roll in reversed(entry.rolls if stands else ()):
            seen = roll.audience is None or seat in roll.audience
            about = f"{roll.label}: {' '.join(roll.shown)}" if seen else "secret roll"
            found.setdefault(
                roll.number, Option(str(roll.number), f"#{roll.number} {about}", entry.character or "")
            )
        if (
            len(found) >= (MOST_SCANNED if typed else MOST_IN_MENU)
            or m.desk.entries - entry.number > MOST_SCANNED
        ):
            break
    return suggest(typed, list(found.values()))


@command(
    "gm override",
    "Change a roll already made. What followed from it is worked out again",
    Opt("roll", "The roll's number", required=True, complete=_complete_roll),
    Opt("faces", "The new faces, such as 6 4", rest=True, longest=4000),
    Opt("modifier", "For a free roll: the bonus that it should have had", "number"),
    Opt("reason", "Why, for the table"),
    CONFIRM,
)
async def override(
    ctx: Context,
    roll: str,
    faces: str | None = None,
    modifier: int | None = None,
    reason: str | None = None,
    confirm: bool = False,
) -> Reply:
    async with ctx.change(gm=True, over=True) as m:
        number = _number(roll, "roll")
        await overriding.override(
            ctx.store, m, number, faces, modifier, reason, confirm=ctx.confirmed(m, confirm)
        )
    return ctx.reply("Roll #{} is overridden, and the table has been told.", number)


@command(
    "gm dice",
    "Set the faces of the next dice rolled, for physical dice or a ruling",
    Opt("faces", "Such as 6 4. clear drops unused ones", required=True, rest=True, longest=1000),
    ANY_PLAYER,
)
async def dice(ctx: Context, faces: str, player: str | None = None) -> Reply:
    async with ctx.change(gm=True) as m:
        counters, seat = m.desk.counters, seating.find_seat(m, player) if player else ""
        whose = text(" that {} rolls", m.game.seat(seat)) if seat else text("")
        if faces.casefold() == "clear":
            counters.forced = [forced for forced in counters.forced if seat and forced.seat != seat]
            posting.announce_gm(m, "drops the faces set for the next dice{}.", whose)
        else:
            values = overriding.read_faces(faces, 1_000_000)
            if len(counters.forced) + len(values) > MOST_FORCED:
                raise Refusal(f"At most {MOST_FORCED} faces can wait. faces:clear drops the unused ones.")
            counters.forced += [Forced(face, seat) for face in values]
            # The faces show when they are rolled. Until then they could be a secret roll's.
            line = posting.intervention(m, "sets the next {}{}.", plural(len(values), "die", "dice"), whose)
            posting.note(m, "{}", line, forced_dice=len(values))
            posting.flush(m)
    waiting = " ".join(str(forced.face) for forced in counters.forced)
    if not waiting:
        return ctx.reply("No faces are waiting.")
    return ctx.reply("Waiting: `{}`. A face waits for a die that has it; `faces:clear` drops them.", waiting)


def _brief(value: Any, most: int = LONGEST_SHOWN) -> str:
    shown = json.dumps(value, ensure_ascii=False)
    return shown if len(shown) <= most else f"({plural(len(value), 'part')})"


async def _complete_path(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    m, seat = await _gm_look(ctx)
    root = state_paths.tree(m.game if seat == GM else m.seen_by(seat))
    found = ((path, value) for path, value in state_paths.paths(root) if typed.casefold() in path.casefold())
    return [Option(path, note=_brief(value, 40)) for path, value in islice(found, MOST_IN_MENU)]


def _locate(m: Match, path: str, *, adding: bool = False) -> tuple[str, Any]:
    """A seated GM's mistakes are answered from what their seat may know, lest the hint name a secret."""
    seat = need_seat(m)
    if seat != GM:
        path = state_paths.locate(state_paths.tree(m.seen_by(seat)), path, adding=adding)[0]
    return state_paths.locate(state_paths.tree(m.game), path, adding=adding)


def _public_part(m: Match, path: str) -> Words:
    """As much of a path as a spectator could have named."""
    known = {known for known, _ in state_paths.paths(state_paths.tree(m.seen_by(None)))}
    while path and path not in known:
        path = path.rpartition(".")[0]
    return Words(path)


PATH = Opt("path", "A part of the state, such as the option suggests", required=True, complete=_complete_path)


@command(
    "gm show",
    "Read the game's state. With a seat, a look at secrets is announced",
    Opt("path", PATH.help, rest=True, complete=_complete_path),
)
async def show(ctx: Context, path: str = "") -> Reply:
    m, seat = await _gm_look(ctx)
    path, value = _locate(m, path)
    if seat != GM and not path:
        value = state_paths.tree(m.seen_by(seat))
    elif seat != GM and not m.over and state_paths.is_secret(m.game, path, seat):
        async with ctx.change(gm=True) as m:
            path, value = _locate(m, path)
            posting.announce_gm(m, "peeks at a secret: `{}`.", _public_part(m, path))
    parts = state_paths.children(value)
    if not parts or (isinstance(value, list) and not any(map(state_paths.children, value))):
        lines = [text("`{}` = {}", path, json.dumps(value, ensure_ascii=False))]
    else:
        lines = [text("`{}` = {}", f"{path}.{key}".lstrip("."), _brief(part)) for key, part in parts.items()]
    return Reply(ctx.page({}, ("", lines), footnote="/gm show opens a part. /gm set changes one."))


@command(
    "gm set",
    "Edit the game's state",
    PATH,
    Opt("value", "A number, word, list or JSON", required=True, rest=True, longest=4000),
)
async def set_(ctx: Context, path: str, value: str) -> Reply:
    async with ctx.change(gm=True) as m:
        need_started(m)
        path, old = _locate(m, path, adding=True)
        was_secret, place = state_paths.is_secret(m.game, path), _public_part(m, path)
        after = m.game.with_position(state_paths.edited(m.game, path, value))
        new = state_paths.locate(state_paths.tree(after), path)[1]
        if was_secret or state_paths.is_secret(after, path):
            posting.note_gm(m, "changes a secret: `{}`.", place)
        else:
            change = text("{} → {}", Words(_brief(old)), Words(_brief(new)))
            posting.note_gm(m, "sets `{}`: {}.", Words(path), change)
        # A number or an id is nobody's words, and an override must be able to replay it for good.
        kept = Words(value) if state_paths.holds_new_words(after) else Words.builtin(value)
        moves.commit(m, GM, play.Edit(path, kept), by="gm", author=m.actor)
        posting.flush(m)
    return ctx.reply("`{}` is now {}.", path, _brief(new))


async def _complete_move(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    m, _seat = await _gm_look(ctx)
    options: list[Option] = []
    async for entry, stands in ctx.store.log.backwards(m):
        if entry.number < m.desk.start_entry or len(options) >= MOST_SCANNED:
            break
        if entry.input and entry.is_public and entry.number != m.desk.head:
            first = next((str(event.text) for event in entry.events if event.audience is None), "")
            label = f"{entry.number} · {entry.character or 'GM'}{'' if stands else ' (taken back)'}"
            options.append(Option(str(entry.number), label, first))
    return suggest(typed, options)


@command(
    "gm rewind",
    "Go back to just after a move. A rewind can itself be taken back",
    Opt("to", "The last move to keep", required=True, rest=True, complete=_complete_move),
    CONFIRM,
)
async def rewind(ctx: Context, to: str, confirm: bool = False) -> Reply:
    async with ctx.change(gm=True, over=True) as m:
        need_started(m)
        number = _number(to, "move")
        await history.rewind(ctx.store, m, number, confirm=ctx.confirmed(m, confirm))
    return ctx.reply("The game is back at move {}.", number)


COMMANDS = [override, dice, show, set_, rewind]
