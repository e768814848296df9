"""`/portrait`: a picture of one's own for a character."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from bot.commands.framework.context import Context, need_seat
from bot.commands.framework.declaration import Opt, command
from bot.commands.framework.reply import Reply
from bot.commands.framework.request import Upload
from bot.commands.framework.uploads import read_upload
from bot.documents.blocks import Card, Document, Heading, Paragraph, SmallPrint, StoredImage
from bot.documents.story import art
from bot.documents.story.telling import Telling
from bot.render.escape import one_line
from bot.render.images import LARGEST_IMAGE, portrait_of
from bot.store.loaded_game import LoadedGame
from bot.store.portraits import drop_files, keep_portrait
from bot.store.records import Portrait
from bot.workers import leave_loop
from rules.engine import GM, Option, Piece, Refusal, SeatId, UserText, series, text
from rules.engine.names import Fit, closest, nearest, suggest

MOST_IN_GAME = 80  # Every move saves their list again.
MOST_FOR_A_PLAYER = 10
LONGEST_NAME = 60


@dataclass
class _Subject:
    """Whom a portrait is of. It is worked out from the caller's own view, so it tells them nothing new."""

    name: str
    scope: Literal["all", "gms", "own"]
    is_callers: bool = False
    aliases: list[str] = field(default_factory=list)


def _faces(game: LoadedGame, viewer: SeatId | None) -> list[tuple[str, str, SeatId | None]]:
    """The name that each sheet is pictured under, with its title and its seat."""
    sheets = game.ruleset.full_sheets(game.seen_by(viewer), viewer) if game.current.started else ()
    return [(sheet.face or sheet.title, sheet.title, sheet.seat) for sheet in sheets]


def _subjects(game: LoadedGame) -> dict[str, _Subject]:
    """By folded name."""
    seat, is_gm = need_seat(game), game.actor in game.meta.gms
    private: Literal["gms", "own"] = "gms" if is_gm else "own"
    seats = [game.current.seat(each) for each in (*(s.id for s in game.current.seats), GM)]
    # Where people write the story, the cast is only a stock of faces, and a hidden NPC may share a name with one.
    cast = () if game.ruleset.endless else game.ruleset.story().cast
    public = [
        *((each.character, each.character, each.id) for each in seats),
        *_faces(game, None),
        *((UserText.builtin(name), name, None) for name in cast),
    ]
    sent = [p.name for p in game.meta.portraits if p.person == game.actor or (is_gm and p.scope != "own")]
    found: dict[str, _Subject] = {}
    for at, (name, title, owner) in enumerate([*public, *_faces(game, seat), *((n, n, None) for n in sent)]):
        subject = found.setdefault(name.casefold(), _Subject(name, "all" if at < len(public) else private))
        subject.is_callers |= owner == seat
        subject.aliases.append(title)
    return found


def _options(subjects: Sequence[_Subject]) -> list[Option]:
    return [Option(subject.name, aliases=subject.aliases) for subject in subjects]


def _open_to_caller(game: LoadedGame) -> list[_Subject]:
    is_gm = game.actor in game.meta.gms
    allowed = [each for each in _subjects(game).values() if is_gm or each.is_callers or each.scope != "all"]
    return sorted(allowed, key=lambda subject: not subject.is_callers)


async def _complete(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    await leave_loop()
    return suggest(typed, _options(_open_to_caller(await ctx.look())))


def _subject(game: LoadedGame, who: str | None) -> _Subject:
    """Any name may be a new one, so a near miss is never taken for one that is known."""
    subjects, name = _subjects(game), one_line(who) if who else game.current.seat(need_seat(game)).character
    if known := subjects.get(name.casefold()):
        return known
    fit, found = closest(name, _options(list(subjects.values())))
    if fit is Fit.EXACT and len(found) == 1:
        return subjects[found[0].value.casefold()]
    return _Subject(name, "gms" if game.actor in game.meta.gms else "own")


def _may_set(game: LoadedGame, subject: _Subject) -> bool:
    return subject.scope != "all" or subject.is_callers or game.actor in game.meta.gms


def _replaced(game: LoadedGame, subject: _Subject) -> list[Portrait]:
    """Those of this name that the caller may replace or remove."""
    is_gm, is_master = game.actor in game.meta.gms, subject.scope == "all" and _may_set(game, subject)
    return [
        old
        for old in game.meta.portraits
        if old.name.casefold() == subject.name.casefold()
        and (
            old.person == game.actor
            or (is_master and old.scope == "all")
            or (is_gm and (is_master or old.scope != "own"))
        )
    ]


def _need_right(game: LoadedGame, subject: _Subject) -> None:
    if not _may_set(game, subject):
        raise Refusal(
            f"Only a GM, or whoever plays {subject.name}, can change that portrait. Leave who out for your own."
        )


def _without(game: LoadedGame, dropped: Sequence[Portrait]) -> list[Portrait]:
    return [kept for kept in game.meta.portraits if kept not in dropped]


def _need_room(game: LoadedGame, kept: Sequence[Portrait]) -> None:
    way_out = "/portrait with remove:True makes room."
    if game.actor not in game.meta.gms and sum(p.person == game.actor for p in kept) >= MOST_FOR_A_PLAYER:
        raise Refusal(f"A player can have {MOST_FOR_A_PLAYER} portraits in one game. {way_out}")
    if len(kept) >= MOST_IN_GAME:
        raise Refusal(f"A game holds {MOST_IN_GAME} portraits. {way_out}")


def _card(game: LoadedGame, subject: _Subject, news: Piece, *notes: Piece) -> Reply:
    telling = Telling(game.meta.look)
    card = Card([Heading(subject.name), Paragraph(news)], [*map(SmallPrint, notes)])
    card.colour, card.portrait = telling.face(subject.name).colour, telling.portrait(subject.name, game.actor)
    return Reply(Document([card], game.people))


def _notes(game: LoadedGame, subject: _Subject, who: str | None) -> list[Piece]:
    others = [each for each in _open_to_caller(game) if each.name.casefold() != subject.name.casefold()]
    if subject.scope != "all":
        speaker = "a GM speaks or moves" if subject.scope == "gms" else "you speak or move"
        note = text("The table does not know this name, so it shows only when {} under it.", speaker)
        guess = nearest(subject.name, [each.name for each in others if each.scope == "all"], cutoff=70)
        return [note, *([text("Did you mean {}? The `who` option lists the names.", guess)] if guess else [])]
    pawns = [each.name for each in others if each.is_callers and not who]
    return [text("The `who` option also takes {}.", series(pawns))] if pawns else []


async def _set(ctx: Context, image: Upload, who: str | None) -> Reply:
    subject = _subject(game := await ctx.look(), who)
    _need_right(game, subject)
    _need_room(game, _without(game, _replaced(game, subject)))
    background = art.shade(Telling(game.meta.look).face(subject.name).colour, 1.4)
    sent = await read_upload(image, LARGEST_IMAGE, "picture")
    async with ctx.referee.one_at_a_time("portraits"):  # The largest picture takes 270 MB to decode.
        data = portrait_of(sent, background)
    async with ctx.within_quota(len(data)), ctx.change(over=True) as game:
        _need_right(game, subject := _subject(game, who))
        _need_room(game, kept := _without(game, dropped := _replaced(game, subject)))
        # A name that someone typed stays theirs, and goes on matching once it is erased.
        name = subject.name if isinstance(subject.name, UserText) else UserText(subject.name)
        game.meta.portraits = [
            *kept,
            Portrait(name, keep_portrait(game, data, game.actor), game.actor, subject.scope),
        ]
    await drop_files(ctx.store.db, dropped)
    return _card(game, subject, "New cards will show this portrait.", *_notes(game, subject, who))


async def _remove(ctx: Context, who: str | None) -> Reply:
    async with ctx.change(over=True) as game:
        subject = _subject(game, who)
        if not (dropped := _replaced(game, subject)):
            _need_right(game, subject)
            raise Refusal(
                f"You have no portrait of {subject.name} to remove. The who option lists the names."
            )
        game.meta.portraits = _without(game, dropped)
    await drop_files(ctx.store.db, dropped)
    return _card(game, subject, "That portrait is removed. New cards will show this one.")


@command(
    "portrait",
    "Give a character a picture of your own",
    Opt("image", "A PNG, JPEG, GIF or WebP. It is cropped to a square", "file"),
    Opt(
        "who", "A character or NPC; your own if left out", complete=_complete, longest=LONGEST_NAME, rest=True
    ),
    Opt("remove", "Go back to the game's own portrait", "flag"),
    cost="heavy",
)
async def portrait(
    ctx: Context, image: Upload | None = None, who: str | None = None, remove: bool = False
) -> Reply:
    if image and remove:
        raise Refusal("Give an image or remove, not both. A new image takes the old one's place.")
    if image or remove:
        return await (_set(ctx, image, who) if image else _remove(ctx, who))
    subject = _subject(game := await ctx.look(), who)
    is_sent = isinstance(Telling(game.meta.look).portrait(subject.name, game.actor), StoredImage)
    how = text("Add an `image` to change it{}.", text(", or `remove:True`") if is_sent else "")
    notes = [how, *_notes(game, subject, who)] if _may_set(game, subject) else []
    return _card(game, subject, "This is the portrait now.", *notes)


COMMANDS = [portrait]
