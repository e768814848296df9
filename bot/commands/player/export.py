"""`/game export`: the record of a game. In mid-game it holds public facts only."""

import re
from typing import Any

import msgspec

from bot.commands.framework.context import Context
from bot.commands.framework.model import File, Opt, Reply, command
from bot.referee import keys, posting
from bot.render import pages
from bot.render.dialect import dialect
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry
from rules.engine import Refusal, Roll, Text, series, state_paths, text
from rules.engine.text import Who

FORMAT = 1
EXTENSIONS = {"json": "json", "markdown": "md", "bbcode": "txt"}


def roll_summary(roll: Roll) -> dict[str, Any]:
    return {"id": roll.number, "label": str(roll.label), "sides": roll.sides, "faces": roll.faces}


def _roll_record(roll: Roll, entry: Entry) -> dict[str, Any]:
    dice = [msgspec.structs.asdict(die) for die in roll.dice]
    return roll_summary(roll) | {"move": entry.number, "secret": roll.audience is not None, "dice": dice}


def _as_json(game: LoadedGame, log: list[tuple[Entry, bool]]) -> bytes:
    def plain(line: Text) -> str:
        shown = dialect("plain").render("reply.j2", game.people, blocks=[("", [line])], footnote=None)
        return re.sub(r"\x1b\[[0-9]+m", "", shown)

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
        {"move": entry.number, "by": name(entry.person), "text": plain(entry.events[0].text)}
        | (
            msgspec.structs.asdict(change)
            if game.over or not change.secret
            else {"roll": change.roll, "secret": True}
        )
        for entry, _ in log
        if (change := entry.override)
    ]
    entries = [
        {
            "move": entry.number,
            "parent": entry.parent,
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
        for entry, stands in log
        if game.over or entry.is_public
    ]
    g, ending = game.current, game.current.ending
    record = {
        "format": FORMAT,
        "game": game.id,
        "ruleset": game.ruleset.name,
        "title": str(game.title),
        "scenario": g.scenario,
        "options": g.position.setup.options,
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
        "state": state_paths.tree(g) if game.over else None,
    }
    return msgspec.json.format(msgspec.json.encode(record, enc_hook=str), indent=1)


def _as_story(game: LoadedGame, log: list[tuple[Entry, bool]], style: str) -> bytes:
    seated = series(text("{} ({})", seat, game.player_of(seat.id)) for seat in game.current.seats)
    opening = [
        text("**Players** {}", seated),
        text("**GM** {}", series(map(Who, game.meta.gms))),
        text("{}", game.ruleset.credit),
    ]
    parts = pages.parts_of((entry for entry, stands in log if stands), everything=game.over)
    blocks = [("Game over", posting.closing_lines(game)[:-1])]
    story = str(
        dialect(style).render(
            "record.j2",
            game.people,
            title=game.title,
            opening=opening,
            parts=parts,
            changes=[],
            blocks=blocks,
        )
    )
    if game.current.started:
        story += "\n" + str(pages.status_text(dialect(style), game))
    # Markdown outside Discord joins lines that no blank line parts.
    return ((re.sub(r"\n+", "\n\n", story) if style == "markdown" else story) + "\n").encode()


@command(
    "game export",
    "Download the game's record",
    Opt("format", "json, which turnpost verify can check, or a readable story", choices=tuple(EXTENSIONS)),
    Opt("game", "The number of an earlier game, of this channel or of yours", "number"),
)
async def export(ctx: Context, **given: Any) -> Reply:
    game_id = given.get("game")
    game = await ctx.look() if game_id is None else await ctx.referee.load("", game_id)
    if not game or not (game.channel == ctx.caller.channel or ctx.person.id in game.people):
        raise Refusal(
            f"Game {game_id} was not played in this channel, nor by you. Leave the number out for the game here."
        )
    log = [
        (entry, stands)
        async for entry, stands in ctx.store.log.backwards(game)
        if entry.readers is None or (game.over and ctx.person.id in entry.readers)
    ][::-1]
    style = given.get("format", "json")
    data = _as_json(game, log) if style == "json" else _as_story(game, log, style)
    holds = (
        "everything but other people's whispers" if game.over else "public facts only, while the game runs"
    )
    reply = ctx.reply("The record of game {}. It holds {}.", game.id, holds)
    reply.files = [File(f"turnpost-game-{game.id}.{EXTENSIONS[style]}", data)]
    return reply


COMMANDS = [export]
