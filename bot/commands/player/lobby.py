"""`/game`: opening, joining, starting and ending."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.commands.framework.context import Context, need_seat
from bot.commands.framework.declaration import CONFIRM, Opt, command
from bot.commands.framework.reply import Reply
from bot.commands.panel import screens
from bot.documents.blocks import Controls, Document, paragraphs
from bot.documents.tokens import turn_button
from bot.referee import posting, seating
from bot.referee.referee import Repeated
from bot.referee.revising.history import NeedsConfirming
from bot.referee.timing import times
from bot.store.addresses import Binding
from bot.store.blobs.texts import TextStore
from bot.store.loaded_game import LoadedGame
from bot.store.records import GameMeta, Pace, Person
from rules import catalog
from rules.engine import GM, AnyRuleset, GameOption, Option, Refusal, UserText, runner, text
from rules.engine.legal import YES_NO
from rules.engine.names import as_options, find, quote, suggest
from rules.engine.text import Who

WEEKENDS = GameOption("weekends", "Whether Saturday and Sunday count toward deadlines", ("on", "off"))
NARRATION = GameOption("narration", "Whether posts tell a story, or give only the plain facts", ("on", "off"))
MOST_INVITED = 25


def _ruleset(typed: object) -> AnyRuleset:
    return catalog.ruleset(find(str(typed or ""), catalog.names(), "ruleset"))


async def _complete_scenario(ctx: Context, typed: str, others: Mapping[str, Any]) -> Sequence[Option]:
    rulesets = (
        [_ruleset(others["ruleset"])] if others.get("ruleset") else map(catalog.ruleset, catalog.names())
    )
    return suggest(typed, [scenario for ruleset in rulesets for scenario in ruleset.scenarios])


async def _complete_options(ctx: Context, typed: str, others: Mapping[str, Any]) -> Sequence[Option]:
    earlier, _, last = typed.rpartition(",")
    known = (*_ruleset(others.get("ruleset")).options, WEEKENDS, NARRATION)
    settings = [Option(f"{o.name}={value}", note=o.help) for o in known for value in o.values[1:]]
    return [
        Option(f"{earlier}, {o.value}" if earlier else o.value, note=o.note) for o in suggest(last, settings)
    ]


async def complete_pace(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    return suggest(
        typed, [Option(name, note=times.describe(Pace(length))) for name, length in times.PACES.items()]
    )


async def _complete_character(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    game = await ctx.look()
    free = (
        game.ruleset.characters(game.seen_by(None))
        if game.ruleset.late_joins or not game.current.started
        else ()
    )
    return suggest(
        typed,
        [*(Option(seat.name, note="open seat") for seat in seating.open_seats(game)), *as_options(free)],
    )


def read_options(ruleset: AnyRuleset, typed: str) -> tuple[dict[str, str], str | None]:
    """The ruleset's options, `weekends` and `narration`, then the text of `invite`."""
    known = {option.name: option for option in (*ruleset.options, WEEKENDS, NARRATION)}
    invite = re.search(r"\binvite\s*=\s*(.*?)(?=[,;]\s*[\w -]+=|$)", typed, re.IGNORECASE)
    chosen = {}
    for setting in filter(str.strip, re.split(r"[,;]", typed.replace(invite[0], "") if invite else typed)):
        name, equals, value = setting.partition("=")
        option = known[find(name.strip(), known, f"option of {ruleset.title}")]
        switch = {"on": YES_NO[0], "off": YES_NO[1]}
        values = [
            Option(v, aliases=(switch[v].value, *switch[v].aliases) if v in switch else ())
            for v in option.values
        ]
        chosen[option.name] = find(value.strip() if equals else "on", values, f"value of {option.name}")
    return chosen, invite[1] if invite else None


async def _invited(ctx: Context, typed: str) -> list[Person]:
    accounts = ctx.frontend.read_people(typed)
    if not 0 < len(accounts) <= MOST_INVITED:
        raise Refusal(
            f"invite takes 1 to {MOST_INVITED} people, each picked as an @mention, not {quote(typed)}."
        )
    return [await ctx.store.people.find(account.address, account.name) for account in accounts]


@command(
    "game new",
    "Open a game in this channel, with you as its GM",
    Opt("ruleset", "Which game", required=True, choices=catalog.names()),
    Opt("scenario", "For games that have several", complete=_complete_scenario),
    Opt("title", "A name for this game", longest=80, rest=True),
    Opt(
        "options",
        "name=value, name=value. invite=@a @b limits who may join",
        longest=1000,
        complete=_complete_options,
    ),
    Opt("pace", "Time for a move: live, daily, relaxed, off, or such as 2 days", complete=complete_pace),
)
async def new(
    ctx: Context, ruleset: str, scenario: str = "", title: str = "", options: str = "", pace: str = "daily"
) -> Reply:
    rules, caller, referee = catalog.ruleset(ruleset), ctx.caller, ctx.referee
    if caller.alone:
        raise Refusal("A game needs a channel in a server. /roll works here.")
    if scenario and not rules.scenarios:
        raise Refusal(f"{rules.title} has no scenarios. Leave that option out.")
    chosen, invite = read_options(rules, options)
    clock = times.read_pace(pace, Pace(times.PACES["daily"], chosen.pop("weekends", "on") == "on"))
    narration = chosen.pop("narration", "on") == "on"
    g = runner.new_game(rules, scenario and find(scenario, rules.scenarios, "scenario"), chosen)
    guests = await _invited(ctx, invite) if invite is not None else []
    async with ctx.within_quota(), referee.holding(caller.address) as old:
        if old and caller.receipt in old.meta.receipts:
            raise Repeated
        if old and not old.over:
            raise Refusal(
                "This channel has a game already. Use another channel or thread, or have its GM use /game end."
            )
        number = await ctx.store.games.next_id()
        meta = GameMeta(
            ruleset, referee.counters(number), clock, [ctx.person.id], UserText(title) if title else None
        )
        meta.narration = narration
        meta.invited = [guest.id for guest in guests] if guests else None
        people = {person.id: person for person in (ctx.person, *guests)}
        game = LoadedGame(number, caller.server, meta, TextStore({}), people)
        game.bind(Binding(caller.address, "main"))
        referee.prepared(game).actor = ctx.person.id
        seating.open_game(game, g)
        await referee.finish(game, caller.receipt)
    ctx.saved.append(game)
    return ctx.reply(
        "You are this game's GM. `/game join` gives you a seat too; `/game start` begins once everyone is in."
    )


CHARACTER = Opt(
    "character", "Who to play; the first free one if left out", rest=True, complete=_complete_character
)


@command("game join", "Take a seat", CHARACTER)
async def join(ctx: Context, character: str | None = None) -> Reply:
    async with ctx.change() as game:
        seat = seating.join(game, character)
    lead = [text("You play **{}**.", game.current.seat(seat))]
    if game.current.started or any(action.lobby for action in game.ruleset.actions):
        return screens.panel(game, seat, lead)
    lead.append(text("To swap, use `/game leave`, then `/game join` with a character."))
    return Reply(Document(paragraphs(lead), game.people))


@command("game add-bot", "Fill a seat with a stand-in", CHARACTER)
async def add_bot(ctx: Context, character: str | None = None) -> Reply:
    async with ctx.change(gm=True) as game:
        if not game.ruleset.has_stand_in:
            raise Refusal(
                f"{game.ruleset.title} has no stand-ins, since the bot does not know your game's rules."
            )
        seat = seating.join(game, character, bot=True)
    return ctx.reply("A stand-in plays **{}**.", game.current.seat(seat))


@command("game start", "Begin the game")
async def start(ctx: Context) -> Reply:
    async with ctx.change(gm=True) as game:
        if game.current.started:
            raise Refusal("The game has already started. /turn shows what is open.")
        seating.start(game)
    reply = ctx.reply("The game is on. `/turn` opens your panel.")
    return reply.adding(Controls([[turn_button(game.id)]]))


@command("game leave", "Give up your seat")
async def leave(ctx: Context) -> Reply:
    async with ctx.change() as game:
        seat = need_seat(game)
        if seat == GM:
            raise Refusal("You hold no seat. To step down as GM, use /gm add and then /gm remove.")
        offer = " The seat is open: `/game join` takes it." if game.current.started else ""
        posting.note(game, "{} gives up {}.{}", Who(game.actor), game.current.seat(seat), text(offer))
        seating.vacate(game, seat)
        posting.flush(game)
    return ctx.reply("You have left your seat.")


@command("game end", "End this game for everyone. Its record is kept", CONFIRM)
async def end(ctx: Context, confirm: bool = False) -> Reply:
    async with ctx.change(gm=True, unavailable=True) as game:
        if game.current.started and not confirm:
            raise NeedsConfirming(
                "That ends the game for everyone, and reveals its secrets. Its record is kept."
            )
        game.meta.closed = True
        posting.announce_gm(game, "ends the game.")
    return ctx.reply("The game has ended. It is game {}, and `/game export` gives its record.", game.id)


COMMANDS = [new, join, add_bot, start, leave, end]
