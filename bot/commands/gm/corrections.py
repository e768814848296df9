"""`/gm`: mending rolls and state."""

import json
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from bot.commands.framework.context import Context, need_gm, need_seat, need_started
from bot.commands.framework.declaration import CONFIRM, Opt, command
from bot.commands.framework.reply import Reply
from bot.commands.player.seats import ANY_PLAYER
from bot.documents.blocks import Document, SmallPrint, paragraphs
from bot.documents.controls import MOST_IN_MENU
from bot.referee import moves, posting, seating
from bot.referee.revising import history
from bot.referee.revising import override as overriding
from bot.store.loaded_game import LoadedGame
from bot.store.records import move_number
from bot.workers import leave_loop
from rules.engine import (
    GM,
    AnyGame,
    Option,
    Refusal,
    SeatId,
    Stream,
    UserText,
    codec,
    plural,
    runner,
    state_paths,
    text,
)
from rules.engine.chance import Forced
from rules.engine.names import quote, suggest

MOST_SCANNED = 200
MOST_FORCED = 100
LONGEST_SHOWN = 300


async def _gm_look(ctx: Context) -> tuple[LoadedGame, SeatId]:
    await leave_loop()
    game = await ctx.look()
    need_gm(game)
    return game, need_seat(game)


def _number(typed: str, what: str) -> int:
    digits = typed.lower().removeprefix(what).strip(" #").partition(" ")[0]
    if not digits.isdecimal() or len(digits) > 9:
        raise Refusal(
            f"{quote(typed)} is not a {what} number. Posts show them, and the option lists the latest."
        )
    return int(digits)


async def _complete_roll(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    game, seat = await _gm_look(ctx)
    found: dict[int, Option] = {}
    async for entry, stands in ctx.store.log.backwards(game):
        for roll in reversed(entry.rolls if stands else ()):
            seen = roll.audience is None or seat in roll.audience
            about = f"{roll.label}: {' '.join(roll.shown)}" if seen else "secret roll"
            found.setdefault(
                roll.number, Option(str(roll.number), f"#{roll.number} {about}", entry.character or "")
            )
        if (
            len(found) >= (MOST_SCANNED if typed else MOST_IN_MENU)
            or game.log_mark - move_number(entry.number) > MOST_SCANNED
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
    cost="heavy",
)
async def override(
    ctx: Context,
    roll: str,
    faces: str | None = None,
    modifier: int | None = None,
    reason: str | None = None,
    confirm: bool = False,
) -> Reply:
    async with ctx.change(gm=True, over=True) as game:
        number = _number(roll, "roll")
        await overriding.override(
            ctx.store, game, number, faces, modifier, reason, confirm=ctx.confirmed(game, confirm)
        )
    return ctx.reply("Roll #{} is overridden, and the table has been told.", number)


@command(
    "gm dice",
    "Set the faces of the next dice rolled, for physical dice or a ruling",
    Opt("faces", "Such as 6 4. clear drops unused ones", required=True, rest=True, longest=1000),
    ANY_PLAYER,
)
async def dice(ctx: Context, faces: str, player: str | None = None) -> Reply:
    async with ctx.change(gm=True) as game:
        counters, seat = game.meta.counters, seating.find_seat(game, player) if player else ""
        whose = text(" that {} rolls", game.current.seat(seat)) if seat else text("")
        if faces.casefold() == "clear":
            counters.forced = [forced for forced in counters.forced if seat and forced.seat != seat]
            posting.announce_gm(game, "drops the faces set for the next dice{}.", whose)
        else:
            values = overriding.read_faces(faces, 1_000_000)
            if len(counters.forced) + len(values) > MOST_FORCED:
                raise Refusal(f"At most {MOST_FORCED} faces can wait. faces:clear drops the unused ones.")
            counters.forced += [Forced(face, seat) for face in values]
            # The faces show when they are rolled. Until then they could be a secret roll's.
            line = posting.intervention(
                game, "sets the next {}{}.", plural(len(values), "die", "dice"), whose
            )
            posting.note(game, "{}", line, forced_dice=len(values))
            posting.flush(game)
    waiting = " ".join(str(forced.face) for forced in counters.forced)
    if not waiting:
        return ctx.reply("No faces are waiting.")
    return ctx.reply("Waiting: `{}`. A face waits for a die that has it; `faces:clear` drops them.", waiting)


def _brief(value: Any, most: int = LONGEST_SHOWN) -> str:
    shown = json.dumps(value, ensure_ascii=False)
    return shown if len(shown) <= most else f"({plural(len(value), 'part')})"


async def _complete_path(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    game, seat = await _gm_look(ctx)
    root = (game.current if seat == GM else game.seen_by(seat)).state
    found = (path for path, _ in state_paths.paths(root) if typed.casefold() in path.casefold())
    return [
        Option(path, note=_brief(state_paths.locate(root, path)[1], 40))
        for path in islice(found, MOST_IN_MENU)
    ]


def _locate(game: LoadedGame, path: str, *, adding: bool = False) -> tuple[str, Any]:
    """A seated GM's mistakes are answered from what their seat may know, lest the hint name a secret."""
    seat = need_seat(game)
    if seat != GM:
        path = state_paths.locate(game.seen_by(seat).state, path, adding=adding)[0]
    return state_paths.locate(game.current.state, path, adding=adding)


def _public_part(game: LoadedGame, path: str) -> UserText:
    """As much of a path as a spectator could have named."""
    node, known = game.seen_by(None).state, ""
    while True:
        below = state_paths.children(node)
        keys = (key for key in below if f"{path}.".startswith(f"{known}{key}."))
        if (key := max(keys, key=len, default=None)) is None:
            return UserText(known.removesuffix("."))
        node, known = below[key], f"{known}{key}."


def _is_secret(game: LoadedGame, g: AnyGame, path: str, viewer: SeatId | None = None) -> bool:
    """Where movers are hidden, even a blank is a secret, and so is whether a part holds one."""
    return game.hides_movers or state_paths.is_secret(g, path, viewer)


def _tells_a_secret(game: LoadedGame, path: str, value: str, refusal: Refusal) -> bool:
    """Whether this refusal of an edit is news to a seated GM: a guess at the secrets would not have met it."""
    seat = need_seat(game)
    if seat == GM:
        return False
    if _is_secret(game, game.current, path, seat):
        return True
    guessed = codec.seen_by(game.current, seat)
    game.ruleset.guess(guessed, seat, Stream(b"a guess"))
    try:
        state_paths.edited(guessed, path, value)
    except Refusal as other:
        return str(other) != str(refusal)
    return True


PATH = Opt("path", "A part of the state, such as the option suggests", required=True, complete=_complete_path)


@command(
    "gm show",
    "Read the game's state. With a seat, a look at secrets is announced",
    Opt("path", PATH.help, rest=True, complete=_complete_path),
)
async def show(ctx: Context, path: str = "") -> Reply:
    game, seat = await _gm_look(ctx)
    path, value = _locate(game, path)
    if seat != GM and not path:
        value = state_paths.tree(game.seen_by(seat))
    elif seat != GM and not game.over and _is_secret(game, game.current, path, seat):
        async with ctx.change(gm=True) as game:
            path, value = _locate(game, path)
            posting.announce_gm(game, "peeks at a secret: `{}`.", _public_part(game, path))
    parts = state_paths.children(value)
    if not parts or (isinstance(value, list) and not any(map(state_paths.children, value))):
        lines = [text("`{}` = {}", path, json.dumps(value, ensure_ascii=False))]
    else:
        lines = [text("`{}` = {}", f"{path}.{key}".lstrip("."), _brief(part)) for key, part in parts.items()]
    return Reply(Document([*paragraphs(lines), SmallPrint("/gm show opens a part. /gm set changes one.")]))


@command(
    "gm set",
    "Edit the game's state",
    PATH,
    Opt("value", "A number, word, list or JSON", required=True, rest=True, longest=4000),
)
async def set_(ctx: Context, path: str, value: str) -> Reply:
    async with ctx.change(gm=True) as game:
        need_started(game)
        path, old = _locate(game, path, adding=True)
        try:
            after = game.current.with_position(state_paths.edited(game.current, path, value))
        except Refusal as refusal:
            if not _tells_a_secret(game, path, value, refusal):
                raise
            posting.announce_gm(
                game, "tries an edit that a secret may forbid: `{}`.", _public_part(game, path)
            )
            reply = ctx.reply("{} That may tell a secret, so the try was announced.", str(refusal), ok=False)
        else:
            reply = ctx.reply("`{}` is now {}.", path, _brief(_edit(game, after, path, value, old)))
    return reply


def _edit(game: LoadedGame, after: AnyGame, path: str, value: str, old: Any) -> Any:
    new = state_paths.locate(after.state, path)[1]
    if _is_secret(game, game.current, path) or _is_secret(game, after, path):
        posting.note_gm(game, "changes a secret: `{}`.", _public_part(game, path))
    else:
        change = text("{} → {}", UserText(_brief(old)), UserText(_brief(new)))
        posting.note_gm(game, "sets `{}`: {}.", UserText(path), change)
    # A number or an id is nobody's words, and an override must be able to replay it for good.
    kept = UserText(value) if state_paths.holds_new_text(after) else UserText.builtin(value)
    moves.commit(game, GM, runner.Edit(path, kept), by="gm", author=game.actor)
    posting.flush(game)
    return new


async def _complete_move(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    game, seat = await _gm_look(ctx)
    options: list[Option] = []
    async for entry, stands in ctx.store.log.backwards(game):
        if entry.number < game.meta.start_entry or len(options) >= MOST_SCANNED:
            break
        is_known = entry.posted_in and (entry.is_public or not game.ruleset.phase_hours)
        if entry.input and is_known and (game.meta.hiding or entry.number != game.meta.head):
            number = move_number(entry.number)
            first = next(
                (str(event.text) for event in entry.events if event.is_posted and event.seen_by(seat)), ""
            )
            label = f"{number} · {entry.character or 'GM'}{'' if stands else ' (taken back)'}"
            options.append(Option(str(number), label, first))
    return suggest(typed, options)


@command(
    "gm rewind",
    "Go back to just after a move. A rewind can itself be taken back",
    Opt("to", "The last move to keep", required=True, rest=True, complete=_complete_move),
    CONFIRM,
    Opt("shuffle", "Also shuffle the decks, so that cards which were seen do not come again", "flag"),
    cost="heavy",
)
async def rewind(ctx: Context, to: str, confirm: bool = False, shuffle: bool = False) -> Reply:
    async with ctx.change(gm=True, over=True) as game:
        need_started(game)
        number = _number(to, "move")
        sure = ctx.confirmed(game, confirm)
        known_order = await history.rewind(ctx.store, game, number, confirm=sure, shuffle=shuffle)
    if not known_order:
        return ctx.reply("The game is back at move {}.", number)
    return ctx.reply(
        "The game is back at move {}. Cards drawn since will come again in the same order, "
        "unless you give `/gm rewind to:{} shuffle:True`.",
        number,
        number,
    )


COMMANDS = [override, dice, show, set_, rewind]
