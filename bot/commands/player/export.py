"""`/game export`: the record of a game. In mid-game it holds public facts only."""

from collections.abc import Callable
from typing import Any

import msgspec

from bot.commands.framework.context import Context
from bot.commands.framework.declaration import Opt, command
from bot.commands.framework.reply import Reply
from bot.documents.blocks import File
from bot.documents.exports.book import book_of
from bot.documents.exports.whole_story import read_story, story_document
from bot.referee import keys, lobby
from bot.render.book.page import book_file
from bot.render.dialects import BBCODE, MARKDOWN_FILE, PLAIN
from bot.render.markup import Writer, render
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry, move_number
from rules.engine import Refusal, Roll, Text, state_paths

FORMAT = 1
EXTENSIONS = {"json": "json", "markdown": "md", "bbcode": "txt", "html": "html"}
HINTS = {
    "json": "To read it as a book with pictures, use /game export format:html.",
    "html": "Save it, and open it in a browser.",
}


def roll_summary(roll: Roll) -> dict[str, Any]:
    return {"id": roll.number, "label": str(roll.label), "sides": roll.sides, "faces": roll.faces}


def _roll_record(roll: Roll, entry: Entry) -> dict[str, Any]:
    dice = [msgspec.structs.asdict(die) for die in roll.dice]
    return roll_summary(roll) | {
        "move": move_number(entry.number),
        "secret": roll.audience is not None,
        "dice": dice,
    }


def _public_parents(log: list[tuple[Entry, bool]]) -> dict[int, int]:
    """For each hidden commit, the nearest public one before it."""
    parents: dict[int, int] = {}
    for entry, _ in log:
        if not entry.is_public:
            parents[entry.number] = parents.get(entry.parent, entry.parent)
    return parents


def _override_text(game: LoadedGame, note: Entry, plain: Callable[[Text], str]) -> str:
    return plain(note.events[0].text) if game.over or note.is_public else "An override in a private scene."


def _as_json(game: LoadedGame, log: list[tuple[Entry, bool]]) -> bytes:
    plain = Writer(PLAIN, game.people).inline

    def name(person: int) -> str | None:
        return game.people[person].name if person else None

    current: dict[int, dict[str, Any]] = {}
    abandoned = []
    for entry, stands in reversed(log):
        for roll in reversed(entry.rolls):
            if game.over or roll.audience is None:
                if stands and roll.number not in current:
                    current[roll.number] = _roll_record(roll, entry)
                else:
                    abandoned.append(_roll_record(roll, entry))
    overrides = [
        {
            "move": move_number(entry.number),
            "by": name(entry.person),
            "text": _override_text(game, entry, plain),
        }
        | (
            msgspec.structs.asdict(change)
            if game.over or not change.secret
            else {"roll": change.roll, "secret": True}
        )
        for entry, _ in log
        if (change := entry.override)
    ]
    parents = _public_parents(log) if game.meta.numbers_skipped and not game.over else {}
    entries = [
        {
            "move": move_number(entry.number),
            "parent": move_number(parents.get(entry.parent, entry.parent)),
            "stands": stands,
            "time": entry.at,
            "round": entry.round,
            "character": entry.character,
            "player": name(entry.person),
            "by": entry.by,
            "say": entry.say,
            "whisper": entry.readers is not None,
            "lines": [plain(event.text) for event in entry.events if game.over or event.audience is None],
            "dice_set": entry.forced_dice,
        }
        for whole, stands in log
        if (entry := whole if game.over else whole.seen_by(None)).is_public or game.over
    ]
    g, ending = game.current, game.current.ending
    record = {
        "format": FORMAT,
        "game": game.id,
        "ruleset": game.ruleset.name,
        "title": str(game.title),
        "scenario": g.scenario,
        "options": g.position.setup.options if game.over else lobby.public_options(game),
        "over": game.over,
        "outcome": ending
        and {"name": ending.outcome, "text": plain(ending.summary), "winners": ending.winners},
        "seats": [
            {"id": s.id, "character": s.character, "player": name(game.person_at(s.id))} for s in g.seats
        ],
        "keys": keys.listing(game),
        "rolls": sorted(current.values(), key=lambda roll: roll["id"]),
        "abandoned_rolls": abandoned[::-1],
        "overrides": overrides,
        "log": entries,
        "state": state_paths.tree(g) if game.over and not game.unavailable else None,
    }
    return msgspec.json.format(msgspec.json.encode(record, enc_hook=str), indent=1)


async def _as_story(ctx: Context, game: LoadedGame, log: list[tuple[Entry, bool]], style: str) -> bytes:
    story = await read_story(ctx.referee, game, [entry for entry, stands in log if stands])
    if style == "html":
        return await book_file(ctx.referee, book_of(story))
    return f"{render(story_document(story), MARKDOWN_FILE if style == 'markdown' else BBCODE)}\n".encode()


@command(
    "game export",
    "Download the game's record",
    Opt(
        "format",
        "html is a book with pictures, and turnpost verify can check json",
        choices=tuple(EXTENSIONS),
    ),
    Opt("game", "The number of an earlier game, of this channel or of yours", "number"),
    cost="heavy",
)
async def export(ctx: Context, **given: Any) -> Reply:
    game_id = given.get("game")
    game = await (ctx.look(unavailable=True) if game_id is None else ctx.referee.load(game_id))
    if not game or not (game.address == ctx.caller.address or ctx.person.id in game.people):
        raise Refusal(
            f"Game {game_id} was not played in this channel, nor by you. Leave the number out for the game here."
        )
    game.enter("")
    log = [
        (entry, stands)
        async for entry, stands in ctx.store.log.backwards(game)
        if entry.readers is None
        or (game.over and entry.is_open_to(ctx.person.id, game.seat_of(ctx.person.id)))
    ][::-1]
    style = given.get("format", "json")
    data = _as_json(game, log) if style == "json" else await _as_story(ctx, game, log, style)
    holds = (
        "everything but other people's whispers" if game.over else "public facts only, while the game runs"
    )
    hint = HINTS.get(style, "")
    reply = ctx.reply("The record of game {}. It holds {}.{}", game.id, holds, hint and f" {hint}")
    return reply.adding(File(f"turnpost-game-{game.id}.{EXTENSIONS[style]}", data))


COMMANDS = [export]
