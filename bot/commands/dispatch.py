"""The one door for every front end: checks input, runs a command, and turns any failure into an answer."""

import secrets
import sqlite3
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from typing import Any

from bot.commands import registry, taps
from bot.commands.framework import rooms
from bot.commands.framework.context import Context
from bot.commands.framework.declaration import Command, Opt
from bot.commands.framework.reply import Reply, could_not_show, refused
from bot.commands.framework.request import Caller
from bot.commands.gm import scene
from bot.commands.lobby import taps as lobby_taps
from bot.commands.player import details
from bot.documents.blocks import Controls
from bot.documents.controls import MOST_IN_MENU, Button
from bot.documents.health import missing_content
from bot.documents.tokens import Token
from bot.plugins import blame
from bot.referee import faults
from bot.referee.limits.loop_budget import NeedsWorker
from bot.referee.referee import Referee
from bot.referee.revising.history import NeedsConfirming
from bot.render.escape import clean, one_line
from bot.store.loaded_game import LoadedGame
from bot.store.records import Person, Preferences
from bot.workers import is_off_loop, leave_loop, with_workers
from rules.engine import Option, Refusal
from rules.engine.codec import NewerSave
from rules.engine.model.actions import python_name
from rules.engine.names import find

CONFIRMATIONS_KEPT = 200
QUICK_CHARACTERS = 80
LARGEST_NUMBER = 1_000_000_000
BUTTON_COMMANDS = (
    "game join",
    "game start",
    "game add-bot",
    "game export",
    "help",
    "turn",
    "status",
    "map",
    "recap",
    "sheet",
    "say",
)


@dataclass
class Outcome:
    reply: Reply
    saved: list[LoadedGame]
    off_loop: bool = False  # It was too much for the event loop, and drawing its reply may be too.


@dataclass(frozen=True)
class _Confirmation:
    caller: Caller
    person: Person
    command: Command
    args: dict[str, Any]
    game_id: int
    entries: int


class Dispatcher:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self._confirmations: OrderedDict[str, _Confirmation] = OrderedDict()
        self._underway = referee.eraser.underway
        referee.eraser.caches.append(self._drop_confirmations_of_the_erased)

    def _drop_confirmations_of_the_erased(self) -> None:
        for key, asked in self._confirmations.copy().items():
            if not asked.person.account:
                self._confirmations.pop(key, None)

    async def run(self, caller: Caller, command: Command, args: Mapping[str, Any]) -> Outcome:
        async def work(ctx: Context) -> Reply:
            await _leave_if_long(args.values())
            return await self._run(ctx, command, _checked(command, args))

        with self._underway.working():
            return await with_workers(self._guarded(caller, f"/{command.name}", work))

    async def tap(
        self, caller: Caller, token: str, values: Sequence[str] = (), fields: Mapping[str, str] | None = None
    ) -> Outcome:
        async def work(ctx: Context) -> Reply:
            await _leave_if_long((fields or {}).values())
            cleaned = None if fields is None else {name: clean(value) for name, value in fields.items()}
            return await self._tap(ctx, taps.Tap(Token.read(token), values, cleaned))

        with self._underway.working():
            return await with_workers(self._guarded(caller, "a tap", work))

    async def complete(self, caller: Caller, opt: Opt, typed: str, others: Mapping[str, Any]) -> list[Option]:
        async def work() -> list[Option]:
            ctx = await self._context(caller)
            await _leave_if_long([typed, *others.values()])
            found = await opt.complete(ctx, clean(typed), others) if opt.complete else []
            fitting = [option for option in found if 0 < len(option.value) <= 100]
            return [replace(option, note=option.detail) for option in fitting[:MOST_IN_MENU]]

        try:
            with self._underway.working():
                return await with_workers(work())
        except Refusal:
            return []
        except faults.CAUGHT as error:
            faults.record(error, "autocomplete")
            return []

    async def _context(self, caller: Caller) -> Context:
        person = await self.referee.store.people.find(caller.account, one_line(caller.name).strip())
        return Context(self.referee, caller, person)

    async def _guarded(
        self, caller: Caller, doing: str, work: Callable[[Context], Awaitable[Reply]]
    ) -> Outcome:
        ctx = Context(self.referee, caller, Person(0, None, "", Preferences()))
        try:
            ctx = await self._context(caller)
            try:
                reply = await work(ctx)
            except NeedsWorker:
                await leave_loop()
                reply = await work(ctx)
        except Refusal as refusal:
            reply = refused(refusal)
        except faults.CAUGHT as error:
            if ctx.saved:
                reply = Reply(could_not_show(error, saved=True))
            else:
                reference = faults.record(error, doing)
                cause = await _missing_content(ctx, error) or _explain(error)
                reply = ctx.reply("{} Nothing changed. Reference `{}`.", cause, reference, ok=False)
        if ctx.split:
            with suppress(Exception):  # The answer matters more than directions under it.
                await rooms.add_directions(ctx.store, ctx.split, reply)
        return Outcome(reply, ctx.saved, is_off_loop())

    async def _run(self, ctx: Context, command: Command, args: dict[str, Any]) -> Reply:
        # What others have used up must never keep someone from being forgotten.
        counted = ctx.counted_as_heavy(for_server=command.name != "me forget")
        try:
            async with counted if command.cost == "heavy" else nullcontext():
                if command.cost != "quick":
                    await leave_loop(long=command.cost == "heavy")
                return await command.run(ctx, **args)
        except NeedsConfirming as warning:
            game, key = await ctx.find(), secrets.token_hex(6)
            self._confirmations[key] = _Confirmation(
                ctx.caller,
                ctx.person,
                command,
                args,
                game.id if game else 0,
                game.log_mark if game else 0,
            )
            if len(self._confirmations) > CONFIRMATIONS_KEPT:
                self._confirmations.popitem(last=False)
            reply = ctx.reply(
                "{} Nothing has changed yet: repeat it with `confirm:True` to go ahead.",
                str(warning),
                ok=False,
            )
            return reply.adding(Controls([[Button("Confirm", str(Token("confirm", detail=key)), "danger")]]))

    async def _confirm(self, ctx: Context, key: str) -> Reply:
        asked, game = self._confirmations.pop(key, None), await ctx.find()
        if not asked or (asked.caller.account, asked.game_id) != (ctx.caller.account, game.id if game else 0):
            raise Refusal("That button has expired. Give the command again.")
        ctx.confirms_at = asked.entries
        return replace(await self._run(ctx, asked.command, asked.args | {"confirm": True}), in_place=True)

    async def _tap(self, ctx: Context, tap: taps.Tap) -> Reply:
        token = tap.token
        if token.verb == "confirm":
            return await self._confirm(ctx, token.detail)
        if token.verb == "details":
            return await details.show(ctx, token)
        if token.verb in lobby_taps.VERBS:
            return await lobby_taps.handle(ctx, token, tap.values, tap.fields)
        game = await ctx.look(unavailable=True)
        if token.game_id != game.id and token.detail == "game export":
            return await self._run(ctx, registry.commands()[token.detail], {"game": token.game_id})
        if token.game_id != game.id:
            raise Refusal(
                "That button belongs to an earlier game. /turn shows what is open in the one here now."
            )
        if token.verb == "room" or (token.verb, token.detail) == ("run", "turn"):
            await scene.follow_button(ctx, game, token.detail if token.verb == "room" else "")
            token = Token("run", game.id, detail="turn")
        if token.verb == "run" and token.detail in BUTTON_COMMANDS:
            return replace(await self._run(ctx, registry.commands()[token.detail], {}), in_place=False)
        if token.verb == "recap":
            return await self._run(ctx, registry.commands()["recap"], {"whole": True})
        if game.unavailable:
            raise game.unavailable
        return await taps.handle(ctx, game, tap)


async def _leave_if_long(values: Iterable[object]) -> None:
    typed = " ".join(value for value in values if isinstance(value, str))
    if len(typed) > QUICK_CHARACTERS:
        await leave_loop()


def _checked(command: Command, args: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, cleaned, under the names that `run` takes."""
    checked = {"loose": clean(args["loose"])} if command.reads_loose_words and "loose" in args else {}
    for opt in command.opts:
        value = args.get(opt.name)
        value = clean(value) if isinstance(value, str) else value
        if value is None or value == "":
            if opt.required and not command.reads_loose_words:
                choices = f" ({', '.join(opt.choices)})" if opt.choices else ""
                raise Refusal(f"/{command.name} needs {opt.name}: {opt.help}{choices}.")
            continue
        if isinstance(value, str) and len(value) > opt.longest:
            raise Refusal(f"{opt.name} holds at most {opt.longest:,} characters, and that is {len(value):,}.")
        if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
            raise Refusal(f"{opt.name} can be at most {LARGEST_NUMBER:,}.")
        name = python_name(opt.name)
        checked[name] = find(value, opt.choices, opt.name) if opt.choices else value
    return checked


async def _missing_content(ctx: Context, error: BaseException) -> str:
    with suppress(*faults.CAUGHT):  # The first fault is the one to report.
        if isinstance(error, LookupError) and (game := await ctx.find()):
            await leave_loop()
            return str(missing_content(game) or "")
    return ""


def _explain(error: BaseException) -> str:
    if isinstance(error, NewerSave):
        return "This game was saved by a newer Turnpost. Ask the host to upgrade."
    if not isinstance(error, sqlite3.Error):
        what = "This game's rules hit a fault" if blame.behind(error) else "Turnpost hit a fault of its own"
        return f"{what}. Try another move, or ask the GM for /gm skip or /gm rewind."
    code = getattr(error, "sqlite_errorname", "")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return (
            "The database is locked by another program. Try again in a minute, and tell the host if it lasts."
        )
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return "The bot's disk is full, or cannot be written. Tell the host, then try again."
    return "The database failed. Tell the host, who can run turnpost doctor."
