"""`/game new`, and the menu of games that it gives when none is named."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.commands.framework.context import Context
from bot.commands.framework.declaration import Opt, command
from bot.commands.framework.reply import Reply
from bot.commands.lobby import table_options
from bot.commands.lobby.options import (
    complete_options,
    complete_pace,
    complete_scenario,
    read_invited,
    read_options,
)
from bot.documents.blocks import Card, Controls, Document, Heading, Paragraph, Part, SmallPrint
from bot.documents.controls import Menu
from bot.documents.tokens import LONGEST, Token, set_up_button
from bot.referee import faults, lobby, seating
from bot.referee.referee import Repeated
from bot.referee.timing import phase_clock, times
from bot.render.messages import length
from bot.store.addresses import Binding
from bot.store.blobs.texts import TextStore
from bot.store.loaded_game import LoadedGame
from bot.store.records import GameMeta, Pace
from rules import catalog
from rules.engine import AnyGame, Option, Refusal, UserText, runner, text
from rules.engine.names import find

DAILY = Pace(times.PACES["daily"])


def _need_free_channel(old: LoadedGame | None) -> None:
    if old and not old.over:
        raise Refusal(
            "This channel has a game already. Use another channel or thread, or have its GM use /game end."
        )


@asynccontextmanager
async def new_lobby(ctx: Context, ruleset: str, g: AnyGame, pace: Pace) -> AsyncIterator[LoadedGame]:
    """A game in the caller's channel, with them as its GM. It is saved unless the block raises."""
    caller, referee = ctx.caller, ctx.referee
    if (thread := await ctx.thread()) and thread.state == "open":
        raise Refusal("This thread belongs to a game that is being played. Use another channel or thread.")
    async with ctx.within_quota(), referee.holding(caller.address) as old:
        if old and caller.receipt in old.meta.receipts:
            raise Repeated
        _need_free_channel(old)
        number = await ctx.store.games.next_id()
        meta = GameMeta(ruleset, referee.counters(number), pace, [ctx.person.id])
        game = LoadedGame(number, caller.server, meta, TextStore({}), {ctx.person.id: ctx.person})
        game.bind(Binding(caller.address, "main"))
        referee.prepared(game).actor = ctx.person.id
        seating.open_game(game, g)
        yield game
        await referee.finish(game, caller.receipt)
    ctx.saved.append(game)


@command(
    "game new",
    "Open a game in this channel, with you as its GM",
    Opt("ruleset", "Which game. Leave it out to see them all"),  # The registry adds the choices.
    Opt("scenario", "For games that have several", complete=complete_scenario),
    Opt("title", "A name for this game", longest=80, rest=True),
    Opt(
        "options",
        "name=value, name=value. invite=@a @b limits who may join",
        longest=1000,
        complete=complete_options,
    ),
    Opt("pace", "Time for a move: live, daily, relaxed, off, or such as 2 days", complete=complete_pace),
)
async def new(
    ctx: Context, ruleset: str = "", scenario: str = "", title: str = "", options: str = "", pace: str = ""
) -> Reply:
    if ctx.caller.alone:
        raise Refusal("A game needs a channel in a server. /roll works here.")
    if not ruleset and catalog.names()[1:]:
        return await _games_on_offer(ctx, title, pace, needs_ruleset=bool(scenario or options))
    rules = catalog.ruleset(ruleset or catalog.names()[0])
    if scenario and not rules.scenarios:
        raise Refusal(f"{rules.title} has no scenarios. Leave that option out.")
    chosen, invite = read_options(rules, options)
    clock = phase_clock.read_pace(rules, pace, Pace(DAILY.seconds, chosen.pop("weekends", "on") == "on"))
    of_table = {name: chosen.pop(name) for name in table_options.names(rules) if name in chosen}
    g = runner.new_game(rules, scenario and find(scenario, rules.scenarios, "scenario"), chosen)
    guests = await read_invited(ctx, invite) if invite is not None else []
    async with new_lobby(ctx, rules.name, g, clock) as game:
        game.meta.title = UserText(title) if title else None
        table_options.apply(game.meta, of_table)
        game.meta.invited = [guest.id for guest in guests] if guests else None
        game.people |= {guest.id: guest for guest in guests}
    if not lobby.has_one_card(game):
        return ctx.reply(
            "You are this game's GM. `/game join` gives you a seat too; `/game start` begins once everyone is in."
        )
    reply = ctx.reply(
        "You are this game's GM. Take a seat if you like, and tap **Start** once everyone is in."
    )
    return reply.adding(Controls([[set_up_button(game.id)]]))


async def _games_on_offer(ctx: Context, title: str, pace: str, *, needs_ruleset: bool) -> Reply:
    """The menu's token carries the pace and title that were typed."""
    times.read_pace(pace, DAILY)
    token = str(Token("new", detail=f"{pace}|{title}"))
    is_typed = ctx.frontend.capabilities.command_lines
    if needs_ruleset or length(token) > LONGEST or "|" in pace:
        raise Refusal(f"With those options, /game new needs ruleset too: {', '.join(catalog.names())}.")
    _need_free_channel(await ctx.referee.load_at(ctx.caller.address))
    blocks: list[Part] = [Heading("Pick a game")]
    choices = []
    for ruleset in sorted(map(catalog.ruleset, catalog.names()), key=lambda each: each.endless):
        with faults.passing_over("the list of games"):
            icon, name = ruleset.story().icon, text(" `{}`", ruleset.name) if is_typed else ""
            blocks += [Paragraph(text("{} **{}**{}", icon, ruleset.title, name)), SmallPrint(ruleset.blurb)]
            choices.append(Option(ruleset.name, f"{icon} {ruleset.title}", ruleset.blurb))
    if is_typed:
        blocks.append(Paragraph(text("Open one with `/game new ruleset:NAME`.")))
    blocks.append(Controls([Menu(token, "Open its lobby here", choices)]))
    return Reply(Document([Card([], blocks)]))


async def pick_game(ctx: Context, token: Token, ruleset: str) -> Reply:
    pace, _, title = token.detail.partition("|")
    reply = await new.run(ctx, find(ruleset, catalog.names(), "ruleset"), title=title, pace=pace)
    return replace(reply, in_place=True)


COMMANDS = [new]
