"""`/game export`: the record of a game. In mid-game it holds public facts only."""

import re
from typing import Any

import msgspec

from bot.commands.context import Context
from bot.commands.model import File, Opt, Reply, command
from bot.referee import keys, posting
from bot.render import pages
from bot.render.dialect import dialect
from bot.store.match import Match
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


def _as_json(m: Match, log: list[tuple[Entry, bool]]) -> bytes:
    def plain(line: Text) -> str:
        shown = dialect("plain").render("reply.j2", m.people, blocks=[("", [line])], footnote=None)
        return re.sub(r"\x1b\[[0-9]+m", "", shown)

    def name(person: int) -> str | None:
        return m.people[person].name if person else None

    current: dict[int, dict[str, Any]] = {}
    abandoned = []
    for entry, stands in reversed(log):
        for roll in reversed(entry.rolls):
            if m.over or roll.audience is None:
                if stands and roll.number not in current:
                    current[roll.number] = _roll_record(roll, entry)
                else:
                    abandoned.append(_roll_record(roll, entry))
    overrides = [
        {"move": entry.number, "by": name(entry.person), "text": plain(entry.events[0].text)}
        | (
            msgspec.structs.asdict(change)
            if m.over or not change.secret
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
            "lines": [plain(event.text) for event in entry.events if m.over or event.audience is None],
            "dice_set": entry.forced_dice,
        }
        for entry, stands in log
        if m.over or entry.is_public
    ]
    game, ending = m.game, m.game.ending
    record = {
        "format": FORMAT,
        "game": m.id,
        "ruleset": m.ruleset.name,
        "title": str(m.title),
        "scenario": game.scenario,
        "options": game.position.setup.options,
        "over": m.over,
        "outcome": ending
        and {"name": ending.outcome, "text": plain(ending.summary), "winners": ending.winners},
        "seats": [
            {"id": s.id, "character": s.character, "player": name(m.person_at(s.id))} for s in game.seats
        ],
        "keys": keys.listing(m),
        "rolls": sorted(current.values(), key=lambda roll: roll["id"]),
        "abandoned_rolls": abandoned[::-1],
        "overrides": overrides,
        "log": entries,
        "state": state_paths.tree(game) if m.over else None,
    }
    return msgspec.json.format(msgspec.json.encode(record, enc_hook=str), indent=1)


def _as_story(m: Match, log: list[tuple[Entry, bool]], style: str) -> bytes:
    seated = series(text("{} ({})", seat, m.player_of(seat.id)) for seat in m.game.seats)
    opening = [
        text("**Players** {}", seated),
        text("**GM** {}", series(map(Who, m.desk.gms))),
        text("{}", m.ruleset.credit),
    ]
    parts = pages.parts_of((entry for entry, stands in log if stands), everything=m.over)
    blocks = [("Game over", posting.closing_lines(m)[:-1])]
    story = str(
        dialect(style).render(
            "record.j2", m.people, title=m.title, opening=opening, parts=parts, changes=[], blocks=blocks
        )
    )
    if m.game.started:
        story += "\n" + str(pages.status_text(dialect(style), m))
    # Markdown outside Discord joins lines that no blank line parts.
    return ((re.sub(r"\n+", "\n\n", story) if style == "markdown" else story) + "\n").encode()


@command(
    "game export",
    "Download the game's record",
    Opt("format", "json, which turnpost verify can check, or a readable story", choices=tuple(EXTENSIONS)),
    Opt("game", "The number of an earlier game, of this channel or of yours", "number"),
)
async def export(ctx: Context, game: int | None = None, **given: str) -> Reply:
    m = await ctx.look() if game is None else await ctx.referee.load("", game)
    if not m or not (m.channel == ctx.caller.channel or ctx.person.id in m.people):
        raise Refusal(
            f"Game {game} was not played in this channel, nor by you. Leave the number out for the game here."
        )
    log = [
        (entry, stands)
        async for entry, stands in ctx.store.log.backwards(m)
        if entry.readers is None or (m.over and ctx.person.id in entry.readers)
    ][::-1]
    style = given.get("format", "json")
    data = _as_json(m, log) if style == "json" else _as_story(m, log, style)
    holds = "everything but other people's whispers" if m.over else "public facts only, while the game runs"
    reply = ctx.reply("The record of game {}. It holds {}.", m.id, holds)
    reply.files = [File(f"turnpost-game-{m.id}.{EXTENSIONS[style]}", data)]
    return reply


COMMANDS = [export]
