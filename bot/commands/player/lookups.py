"""Look-ups: `/status`, `/sheet`, `/map`, `/rules` and `/help`."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.commands.framework.context import Context
from bot.commands.framework.declaration import PUBLIC, Opt, command
from bot.commands.framework.reply import Reply
from bot.documents.blocks import (
    Card,
    Document,
    Paragraph,
    SmallPrint,
    StoredImage,
    paragraphs,
    section,
)
from bot.documents.lobby import lobby_card
from bot.documents.status import map_of, sheet_cards, status_document
from bot.documents.story.telling import Telling
from bot.referee import faults, lobby, posting, seating
from bot.referee.timing import times
from bot.store.loaded_game import LoadedGame
from bot.workers import leave_loop
from rules import catalog
from rules.engine import AnyRuleset, Option, Piece, Refusal, SeatId, Topic, join, text
from rules.engine.model.files import IMAGE
from rules.engine.names import Fit, closest, find, suggest

_topic_lists: dict[str, tuple[object, dict[str, Topic], list[Option]]] = {}


def viewer(game: LoadedGame, public: bool) -> SeatId | None:
    return None if public else game.seat_of(game.actor)


@command("status", "The state of the game", PUBLIC)
async def status(ctx: Context, public: bool = False) -> Reply:
    game = await ctx.look(public=public)
    if not game.current.started:
        if game.over:
            return Reply(
                Document(section(game.title, posting.closing_lines(game)), game.people), public=public
            )
        telling = Telling(game.meta.look, brief=ctx.frontend.capabilities.details_on_tap)
        card = lobby_card(game.id, lobby.summary(game), telling, pictured=False)
        return Reply(Document([card], game.people), public=public)
    return Reply(status_document(game, viewer(game, public)), public=public)


def _sheet_options(game: LoadedGame, seat: SeatId | None) -> list[Option]:
    players = {option.value: option.aliases for option in seating.seat_options(game)}
    sheets = game.ruleset.full_sheets(game.seen_by(seat), seat)
    return [
        Option(sheet.title, aliases=(*sheet.aliases, *players.get(sheet.seat or "", ()))) for sheet in sheets
    ]


async def _complete_sheet(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    game = await ctx.look(started=True)
    return suggest(typed, _sheet_options(game, game.seat_of(game.actor)))


@command(
    "sheet",
    "A character sheet",
    Opt("who", "Whose; yours if left out", rest=True, complete=_complete_sheet),
    PUBLIC,
)
async def sheet(ctx: Context, who: str | None = None, public: bool = False) -> Reply:
    game = await ctx.look(started=True, public=public)
    seat = viewer(game, public)
    sheets = game.ruleset.full_sheets(game.seen_by(seat), seat)
    if who:
        options = _sheet_options(game, seat)
        found = closest(who, options)[1]
        # A player with several pawns is not an ambiguous name: show them all.
        owners = {shown.seat for shown in sheets if any(shown.title == option.value for option in found)}
        by_player = len(owners) == 1 and closest(who, [Option(o.value) for o in found])[0] is Fit.NONE
        titles = [option.value for option in found] if by_player else [find(who, options, "sheet")]
        sheets = [shown for shown in sheets if shown.title in titles]
    else:
        sheets = [
            shown for shown in sheets if shown.seat and shown.seat == game.seat_of(game.actor)
        ] or sheets
    if not sheets:
        raise Refusal("This game has no sheets yet. /turn shows what you can do.")
    return Reply(Document(sheet_cards(game, sheets, folded=public), game.people), public=public)


def _ways_to_add_a_map(ruleset: AnyRuleset) -> str:
    """A GM's action that takes a picture is taken to be the one that lays a map."""
    laying = [a for a in ruleset.actions if a.gm and any(param.upload is IMAGE for param in a.params)]
    first = f"lay one with /{ruleset.name} {laying[0].name}, or " if laying else ""
    return f"{first}post one with the image option of /gm say"


@command("map", "A picture of the board", PUBLIC)
async def map_(ctx: Context, public: bool = False) -> Reply:
    game = await ctx.look(started=True, public=public)
    image = map_of(game, viewer(game, public))
    if not image or (isinstance(image, StoredImage) and not await ctx.store.games.file(image.digest)):
        raise Refusal(f"This game has no map just now. A GM can {_ways_to_add_a_map(game.ruleset)}.")
    headline = Paragraph(game.ruleset.headline(game.seen_by(None)))
    return Reply(
        Document([Card([headline], [image], game.ruleset.story().colour)], game.people), public=public
    )


def _topics(ruleset: AnyRuleset, content: object) -> tuple[dict[str, Topic], list[Option]]:
    known = _topic_lists.get(ruleset.name)
    if known and known[0] is content:
        return known[1:]
    declared = [Topic("How to play", [*ruleset.how_to_play, ruleset.credit])]
    for action in ruleset.actions:
        params = [
            text("`{}`{}: {}", p.name, "" if p.required else " (optional)", p.help) for p in action.params
        ]
        declared.append(
            Topic(
                action.title,
                [text("`/{} {}`: {}", ruleset.name, action.name, action.help), *params],
                [action.name],
            )
        )
    declared += [
        Topic(o.name, [text("A game option ({}): {}", " or ".join(o.values), o.help)])
        for o in ruleset.options
    ]
    declared += [
        Topic(o.name, [text("A standing order, under `/orders`: {}", o.help)]) for o in ruleset.preset_kinds
    ]
    merged: dict[str, Topic] = {}
    for topic in (*ruleset.topics(content), *declared):
        old = merged.get(topic.name.casefold(), Topic(topic.name, ()))
        merged[topic.name.casefold()] = Topic(
            old.name, [*old.lines, *topic.lines], [*old.aliases, *topic.aliases]
        )
    topics = {topic.name: topic for topic in merged.values()}
    _topic_lists[ruleset.name] = (
        content,
        topics,
        [Option(name, aliases=t.aliases) for name, t in topics.items()],
    )
    return _topic_lists[ruleset.name][1:]


async def _topics_here(ctx: Context) -> tuple[dict[str, Topic], list[Option], list[Option]]:
    """Those that are listed, then those found only by name. With no game here, every ruleset's."""
    await leave_loop()
    if (game := await ctx.find()) and not game.unavailable:
        topics, options = _topics(game.ruleset, game.current.content)
        glossary = list(game.ruleset.glossary(game.current))
    else:
        topics, options, glossary = {}, [], []
        for ruleset in map(catalog.ruleset, catalog.names()):
            with faults.passing_over("the list of topics"):
                glossary += ruleset.glossary(None)
                for name, topic in _topics(ruleset, ruleset.builtin_content())[0].items():
                    topics[f"{name} ({ruleset.name})"] = topic
                    options.append(Option(f"{name} ({ruleset.name})", aliases=(name, *topic.aliases)))
    unlisted = {topic.name: topic for topic in glossary if topic.name not in topics}
    return topics | unlisted, options, [Option(name, aliases=t.aliases) for name, t in unlisted.items()]


async def _complete_topic(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    listed, unlisted = (await _topics_here(ctx))[1:]
    return suggest(typed, [*listed, *unlisted] if typed.strip() else listed)


@command(
    "rules",
    "Explain a rule, card, monster, place or action",
    Opt("topic", "What to explain", required=True, rest=True, complete=_complete_topic),
    PUBLIC,
)
async def rules(ctx: Context, topic: str, public: bool = False) -> Reply:
    topics, listed, unlisted = await _topics_here(ctx)
    is_unlisted = closest(topic, unlisted)[0] < closest(topic, listed)[0]
    found = topics[find(topic, unlisted if is_unlisted else listed, "topic")]
    return Reply(Document(section(found.name, found.lines)), public=public)


MOST_IN_HELP = 25  # Past this many actions, a group stands for its own.
_EVERYDAY = (
    text("`/turn` opens your private panel. A whole turn can be played there by taps."),
    text("`/recap` catches you up. `/status`, `/sheet`, `/map` and `/rules` look things up."),
    text("`/say` speaks in character, `/words` edits what you said, and `/roll` rolls any dice."),
    text("`/portrait` gives you a picture. **Apps > Add to the story** on your message keeps it in recaps."),
    text("`/me` lists your games, marks you away and sets reminders."),
)
_WITH_TURNS = text(
    "`/undo` takes back a slip, and `/whisper` speaks in private. "
    "`/orders` leaves standing orders, or queues your next turn."
)
_FOR_THE_GM = (
    text(
        "`/gm override` changes a roll, `/gm set` the state, and `/gm rewind` goes back. All are announced."
    ),
    text("`/gm skip`, `/gm act`, `/gm replace` and `/gm pace` keep the game moving."),
)


@command("help", "How to play here", PUBLIC)
async def help_(ctx: Context, public: bool = False) -> Reply:
    game = await ctx.find()
    if not game or game.unavailable:
        games: list[Piece] = [text("`{}` {}", r.name, r.blurb) for r in map(catalog.ruleset, catalog.names())]
        begin = text(
            "`/game new` opens a game in this channel. Everyone taps **Join**, then you tap **Start**."
        )
        problem = paragraphs([str(game.unavailable)] if game else [])
        blocks = section("Turnpost runs tabletop games by post", [begin, *games])
        return Reply(
            Document([*problem, *blocks, *section("Once it is on", [*_EVERYDAY, _WITH_TURNS])]), public=public
        )
    ruleset = game.ruleset
    names = [action.name for action in ruleset.actions]
    if len(names) > MOST_IN_HELP:
        names = list(dict.fromkeys(name.split()[0] for name in names))
    playing: list[Piece] = [
        *ruleset.how_to_play,
        text("In one line: `/do {}`", ruleset.sample_orders),
        text("`/{}` actions: {}", ruleset.name, join(names)),
        text("Pace: {}.", times.describe(game.meta.pace)),
    ]
    commands = _EVERYDAY if ruleset.phase_hours else [*_EVERYDAY, _WITH_TURNS]
    blocks = [*section(ruleset.title, playing), *section("Commands", commands)]
    blocks += section("For the GM", _FOR_THE_GM) if game.actor in game.meta.gms else []
    return Reply(Document([*blocks, SmallPrint(ruleset.credit)], game.people), public=public)


COMMANDS = [status, sheet, map_, rules, help_]
