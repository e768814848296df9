"""Gathers what the post and status templates lay out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from bot.render.dialect import Dialect
from bot.store.loaded_game import LoadedGame
from bot.store.outbox import OutboxItem
from bot.store.records import LOCAL, Entry, Post
from rules.engine import GM, Picture, Piece, SeatId, Sheet, UserText, runner, text
from rules.engine.model.events import Event
from rules.engine.text import Who


@dataclass
class Part:
    """Entries that read as one: a turn, a speech or a notice."""

    kind: str
    seat: SeatId
    number: int = 0
    round: int = 0
    character: UserText | None = None
    player: Piece = ""
    ended: bool = False
    made_by: list[str] = field(default_factory=list)
    says: list[UserText] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)


def _kind(entry: Entry) -> str:
    if entry.character is None:
        return "roll" if entry.formula else "start" if isinstance(entry.input, runner.Start) else "notice"
    return "turn" if entry.input else "speech" if entry.readers is None else "whisper"


def parts_of(
    entries: Iterable[Entry], viewer: SeatId | None = None, *, everything: bool = False
) -> list[Part]:
    parts: list[Part] = []
    for entry in entries:
        events = [event for event in entry.events if everything or event.seen_by(viewer)]
        kind, last = _kind(entry), parts[-1] if parts else None
        if not (events or entry.is_public):
            continue
        # Inline rolls are made just before the move whose words hold them, and belong under its heading.
        joins = last and last.seat == entry.seat and kind == "turn" and last.kind in ("turn", "roll")
        if not (last and joins and last.round == entry.round and not last.ended):
            parts.append(last := Part(kind, entry.seat, round=entry.round))
        last.kind, last.number, last.character = kind, entry.number, entry.character
        last.player = Who(entry.person) if entry.person else ""
        last.says += [entry.say] if entry.say else []
        last.events += events
        last.ended = entry.ends_turn
        if entry.covered and entry.by not in last.made_by:
            last.made_by.append(entry.by)
    return parts


def post_text(dialect: Dialect, item: OutboxItem, *, as_dm: bool = False) -> str:
    post, entries = item.post, item.entries
    if post.to and not as_dm:
        post, entries = Post(lines=[post.fallback] if post.fallback else [], called=[post.to]), []
    link = f"<#{item.channel}>" if post.to and not item.channel.startswith(LOCAL) else ""
    return str(dialect.render("post.j2", item.people, post=post, parts=parts_of(entries), link=Markup(link)))


def replaced_mark(dialect: Dialect, item: OutboxItem) -> str:
    if not item.replaced_by:
        return ""
    mark = text("⚠ **Replaced.** Some or all of this no longer stands: see move {}.", item.replaced_by)
    return str(dialect.render("reply.j2", {}, blocks=[("", [mark])], footnote=None)) + "\n"


def sheet_bodies(dialect: Dialect, game: LoadedGame, sheets: Sequence[Sheet]) -> list[dict[str, object]]:
    return [
        {
            "title": sheet.title,
            "player": game.player_of(sheet.seat)
            if sheet.seat and (sheet.seat != GM or game.person_at(GM))
            else "",
            "body": Markup(dialect.render(f"{game.ruleset.name}/sheet.j2", game.people, **sheet.fields)),
        }
        for sheet in sheets
    ]


def status_text(dialect: Dialect, game: LoadedGame, viewer: SeatId | None = None) -> str:
    ruleset, seen, waiting = game.ruleset, game.seen_by(viewer), game.waiting()
    ending = [seen.ending.summary] if seen.ending else []
    order = [] if game.over else ruleset.turn_sequence(seen)
    return dialect.render(
        "status.j2",
        game.people,
        title=game.title,
        round=seen.round,
        state="over" if game.over else "paused" if game.meta.paused else "",
        lines=[*ending, ruleset.headline(seen), *ruleset.overview(seen, viewer)],
        sheets=sheet_bodies(dialect, game, ruleset.sheets(seen, viewer)),
        spoilered=True,
        order=[(name, game.player_of(seat) if seat else "", seat in waiting) for name, seat in order],
    )


def picture_of(game: LoadedGame, viewer: SeatId | None = None) -> Picture | None:
    return game.ruleset.picture(game.seen_by(viewer), viewer) if game.current.started else None
