"""`/game`: opening, joining, starting and ending."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.commands import panel
from bot.commands.context import Context, need_seat
from bot.commands.model import CONFIRM, Opt, Reply, command
from bot.commands.tokens import command_button
from bot.referee import posting, seating, times
from bot.referee.history import NeedsConfirming
from bot.referee.referee import Repeated
from bot.store.match import Match
from bot.store.records import LOCAL, Desk, Pace, Person
from bot.store.words import Wordbook
from rules import catalog
from rules.engine import GM, AnyRuleset, GameOption, Option, Refusal, Words, play, text
from rules.engine.legal import YES_NO
from rules.engine.names import as_options, find, quote, suggest
from rules.engine.text import Who

WEEKENDS = GameOption("weekends", "Whether Saturday and Sunday count toward deadlines", ("on", "off"))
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
    known = (*_ruleset(others.get("ruleset")).options, WEEKENDS)
    settings = [Option(f"{o.name}={value}", note=o.help) for o in known for value in o.values[1:]]
    return [
        Option(f"{earlier}, {o.value}" if earlier else o.value, note=o.note) for o in suggest(last, settings)
    ]


async def complete_pace(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    return suggest(
        typed, [Option(name, note=times.describe(Pace(length))) for name, length in times.PACES.items()]
    )


async def _complete_character(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    m = await ctx.look()
    free = m.ruleset.characters(m.seen_by(None)) if m.ruleset.late_joins or not m.game.started else ()
    return suggest(
        typed, [*(Option(seat.name, note="open seat") for seat in seating.open_seats(m)), *as_options(free)]
    )


def read_options(ruleset: AnyRuleset, typed: str) -> tuple[dict[str, str], str | None]:
    """The ruleset's options and `weekends`, then the text of `invite`."""
    known = {option.name: option for option in (*ruleset.options, WEEKENDS)}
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
    if ctx.local:
        names = [name.strip('@" ,') for name in re.split(r"(?=@)" if "@" in typed else r"[\s,]+", typed)]
        accounts = {LOCAL + name.casefold(): name for name in names if name}
    else:
        accounts = dict.fromkeys(re.findall(r"<@!?([0-9]{1,20})>", typed), "")
    if not 0 < len(accounts) <= MOST_INVITED or (not ctx.local and re.sub(r"<@!?[0-9]+>|[\s,]", "", typed)):
        raise Refusal(
            f"invite takes 1 to {MOST_INVITED} people, each picked as an @mention, not {quote(typed)}."
        )
    return [await ctx.store.people.find(account, name) for account, name in accounts.items()]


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
    if not caller.server and not ctx.local:
        raise Refusal("A game needs a channel in a server. /roll works here.")
    if scenario and not rules.scenarios:
        raise Refusal(f"{rules.title} has no scenarios. Leave that option out.")
    chosen, invite = read_options(rules, options)
    clock = times.read_pace(pace, Pace(times.PACES["daily"], chosen.pop("weekends", "on") == "on"))
    game = play.new_game(rules, scenario and find(scenario, rules.scenarios, "scenario"), chosen)
    guests = await _invited(ctx, invite) if invite is not None else []
    async with referee.lock(caller.channel):
        if (old := await referee.load(caller.channel)) and caller.receipt in old.desk.receipts:
            raise Repeated
        if old and not old.over:
            raise Refusal(
                "This channel has a game already. Use another channel or thread, or have its GM use /game end."
            )
        number = ctx.store.games.next_id()
        desk = Desk(
            ruleset, referee.counters(number), clock, [ctx.person.id], Words(title) if title else None
        )
        desk.invited = [guest.id for guest in guests] if guests else None
        people = {person.id: person for person in (ctx.person, *guests)}
        m = referee.timed(Match(number, caller.channel, caller.server, desk, Wordbook({}), people))
        m.actor = ctx.person.id
        seating.open_game(m, game)
        await referee.finish(m, caller.receipt)
    ctx.saved.append(m)
    return ctx.reply(
        "You are this game's GM. `/game join` gives you a seat too; `/game start` begins once everyone is in."
    )


CHARACTER = Opt(
    "character", "Who to play; the first free one if left out", rest=True, complete=_complete_character
)


@command("game join", "Take a seat", CHARACTER)
async def join(ctx: Context, character: str | None = None) -> Reply:
    async with ctx.change() as m:
        seat = seating.join(m, character)
    lead = [text("You play **{}**.", m.game.seat(seat))]
    if m.game.started or any(action.lobby for action in m.ruleset.actions):
        return panel.panel(ctx, m, seat, lead)
    lead.append(text("To swap, use `/game leave`, then `/game join` with a character."))
    return Reply(ctx.page(m.people, ("", lead)))


@command("game add-bot", "Fill a seat with a stand-in", CHARACTER)
async def add_bot(ctx: Context, character: str | None = None) -> Reply:
    async with ctx.change(gm=True) as m:
        if not m.ruleset.has_stand_in:
            raise Refusal(
                f"{m.ruleset.title} has no stand-ins, since the bot does not know your game's rules."
            )
        seat = seating.join(m, character, bot=True)
    return ctx.reply("A stand-in plays **{}**.", m.game.seat(seat))


@command("game start", "Begin the game")
async def start(ctx: Context) -> Reply:
    async with ctx.change(gm=True) as m:
        if m.game.started:
            raise Refusal("The game has already started. /turn shows what is open.")
        seating.start(m)
    reply = ctx.reply("The game is on. `/turn` opens your panel.")
    reply.rows = [[command_button("Take my turn", m.id, "turn", primary=True)]]
    return reply


@command("game leave", "Give up your seat")
async def leave(ctx: Context) -> Reply:
    async with ctx.change() as m:
        seat = need_seat(m)
        if seat == GM:
            raise Refusal("You hold no seat. To step down as GM, use /gm add and then /gm remove.")
        offer = " The seat is open: `/game join` takes it." if m.game.started else ""
        posting.note(m, "{} gives up {}.{}", Who(m.actor), m.game.seat(seat), text(offer))
        seating.vacate(m, seat)
        posting.flush(m)
    return ctx.reply("You have left your seat.")


@command("game end", "End this game for everyone. Its record is kept", CONFIRM)
async def end(ctx: Context, confirm: bool = False) -> Reply:
    async with ctx.change(gm=True) as m:
        if m.game.started and not confirm:
            raise NeedsConfirming(
                "That ends the game for everyone, and reveals its secrets. Its record is kept."
            )
        m.desk.closed = True
        posting.announce_gm(m, "ends the game.")
    return ctx.reply("The game has ended. It is game {}, and `/game export` gives its record.", m.id)


COMMANDS = [new, join, add_bot, start, leave, end]
