"""Words and dice at the table: `/say`, `/whisper`, `/words` and `/roll`."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from bot.commands.framework.context import Context, need_seat
from bot.commands.framework.declaration import LONGEST_WORDS, Opt, command
from bot.commands.framework.reply import Reply
from bot.commands.player.turns import suggest_values
from bot.documents.blocks import Document, paragraphs
from bot.documents.controls import Field, Form
from bot.documents.story import speech
from bot.documents.tokens import Token
from bot.referee import autoplay, free_rolls, posting, rooms, seating, silence
from bot.referee.moves import WHISPERS_KEPT
from bot.store.loaded_game import LoadedGame
from bot.store.records import WIDE_STRIDE, Entry, Mail, PersonId, Post, move_number
from rules.dice import notation
from rules.engine import GM, Kind, Option, Param, Piece, Refusal, SeatId, Text, UserText, legal, series, text
from rules.engine.chance import Chance
from rules.engine.names import Fit, closest, find
from rules.engine.text import Who

TEXT = Opt("text", "What you say. Left out, a form opens", longest=LONGEST_WORDS, rest=True)
AS = Opt("as", "Speak as someone else", longest=40)
_SIDE = Option("side", "My side", aliases=("team", "allies", "your side"))


def speech_form(game: LoadedGame, verb: str, speaker: str | None) -> Reply:
    fields = [
        Field("text", "Your words", LONGEST_WORDS),
        Field("as", "Speaking as", 40, False, speaker or ""),
    ]
    return Reply(form=Form(str(Token(verb, game.id)), "Say something", fields))


def _own_names(game: LoadedGame, seat: SeatId) -> set[str]:
    sheets = game.ruleset.full_sheets(game.seen_by(seat), seat) if game.current.started else ()
    names = [sheet.face or sheet.title for sheet in sheets if sheet.seat == seat]
    return {name.casefold() for name in (game.current.seat(seat).character, *names)}


def speak(game: LoadedGame, character: UserText, words: str | None, image: str = "") -> None:
    silence.need_voice(game, game.actor)
    entry = Entry(seat=game.seat_of(game.actor) or "", character=character, person=game.actor, image=image)
    entry.say = UserText(words) if words else None
    entry.voiced = game.actor not in game.meta.gms and character.casefold() not in _own_names(
        game, entry.seat
    )
    game.member(game.actor).last_words = game.append(entry).number
    rolls = free_rolls.roll_inline(game, words or "")
    rooms.send(game, Post([entry.number, *(roll.number for roll in rolls)]))


@command("say", "Speak in character. [[1d20+5]] rolls inline", TEXT, AS)
async def say(ctx: Context, text: str | None = None, as_: str | None = None) -> Reply:
    if not text:
        game = await ctx.look()
        need_seat(game)
        if not await ctx.thread():
            silence.need_voice(game, game.actor)
        return speech_form(game, "say", as_)
    async with ctx.change(over=True, to="talk") as game:
        seat = need_seat(game)
        if not game.over:
            autoplay.welcome_back(game, seat)
        speak(game, UserText(as_) if as_ else game.current.seat(seat).character, text)
    return ctx.reply("Posted. `/words` edits it.")


def _allies(game: LoadedGame) -> list[SeatId]:
    seat = game.seat_of(game.actor)
    # Where the bot keeps no rules it knows no sides, and "my side" would be the whole table.
    side = game.current.seat(seat).side if seat and not game.ruleset.endless else ""
    allies = [other.id for other in game.current.seats if other.side == side]
    return [ally for ally in allies if ally != seat] if side else []


def _listeners(game: LoadedGame) -> list[Option]:
    seats = [
        option for option in seating.seat_options(game) if option.value not in (GM, game.seat_of(game.actor))
    ]
    return [*seats, *([_SIDE] if _allies(game) else []), Option(GM, "The GM", aliases=("DM", "the DM"))]


async def _complete_listener(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    return suggest_values(Param("to", "", kind=Kind.MANY), typed, _listeners(await ctx.look()))


def _named_listeners(game: LoadedGame, to: str) -> list[str]:
    listeners, named = _listeners(game), []
    for name in legal.split_values(to, listeners):
        if not _allies(game) and closest(name, [_SIDE])[0] is Fit.EXACT != closest(name, listeners)[0]:
            raise Refusal(
                "Nobody is known to be on your side in this game. Name those who should hear it, with commas."
            )
        named.append(find(name, listeners, "listener"))
    return list(dict.fromkeys(named))


def _hearing(game: LoadedGame, to: str) -> tuple[list[SeatId], list[PersonId], Text]:
    """The seats and the people that hear it, and what to call them."""
    seats, readers, names = list[SeatId](), list[PersonId](), list[Piece]()
    for listener in _named_listeners(game, to):
        heard = [] if listener == GM else _allies(game) if listener == _SIDE.value else [listener]
        people = game.meta.gms if listener == GM else map(game.person_at, heard)
        name = {GM: "the GM", _SIDE.value: "their side"}.get(listener) or game.current.seat(
            listener
        ).character
        if not (others := [person for person in people if person and person != game.actor]):
            whom = "your side" if listener == _SIDE.value else name
            raise Refusal(f"Nobody else is there to hear a whisper to {whom}. The to option lists who can.")
        seats, readers, names = seats + heard, readers + others, [*names, name]
    return list(dict.fromkeys(seats)), list(dict.fromkeys(readers)), series(names)


@command(
    "whisper",
    "Say something privately to some seats, your side or the GM",
    Opt("to", "Who hears it, with commas between several", required=True, complete=_complete_listener),
    Opt("text", "What you say", required=True, longest=1000, rest=True),
)
async def whisper(ctx: Context, **given: str) -> Reply:
    async with ctx.play() as (game, seat):
        reason = silence.why_silent(game, seat, whisper=True)
        try:
            seats, readers, named = _hearing(game, given["to"])
        except Refusal as refusal:
            raise (Refusal(reason) if reason else refusal) from None
        if reason:  # A GM who does not play may always be asked.
            readers = [reader for reader in readers if game.seat_of(reader) == GM]
            if seats or not readers:
                raise Refusal(reason)
        speaker, words = game.current.seat(seat).character, UserText(given["text"])
        entry = Entry(
            seat=seat, character=speaker, person=game.actor, say=words, readers=[game.actor, *readers]
        )
        # What a player told the GM may be their own affair, and does not go with the seat.
        entry.heard_at = [heard for heard in (*seats, seat) if seats and heard != GM]
        game.append(entry)
        player = "" if entry.self_named else text(" ({})", Who(game.actor))
        line = text("**{}**{} whispers to {}: {}", speaker, player, named, speech.stored(words))
        for assignment in (game.meta.seats[heard] for heard in seats):
            assignment.whispers = [*assignment.whispers, Mail(entry.number, line, True)][-WHISPERS_KEPT:]
        for person in readers:
            game.send_mail(person, entry.number, line, whisper=True)
            if ctx.frontend.capabilities.direct_messages:
                posting.direct(game, person, [], text("Something waits for you in `/turn`."), [entry.number])
    unrolled = " A whisper rolls no dice; `/roll` has a secret option." * bool(
        free_rolls.INLINE.search(words)
    )
    return ctx.reply("Whispered to {}.{}", series(map(Who, readers)), text(unrolled))


async def own_entry(ctx: Context, game: LoadedGame, number: int) -> Entry | None:
    """The entry that holds the caller's words in a post. None means words for a move not yet made."""
    seat, number = need_seat(game), game.entry_number(number) if number < WIDE_STRIDE else number
    if not number and seat in game.waiting() and seat not in game.here.held_seats:
        return None
    if not (number := number or game.member(game.actor).last_words):
        return None
    posted = await ctx.store.log.post_holding(game, number)
    entries = await ctx.store.log.entries(game, posted or [number])
    own = [e for e in entries if e.person == game.actor and e.character is not None and e.readers is None]
    own = [entry for entry in own if not entry.hidden]
    own = own if posted else [entry for entry in own if entry.source]  # Added to the story, so in no post.
    if not own and number == game.member(game.actor).last_words:
        return None
    if not own:
        raise Refusal(f"Move {move_number(number)} is not a post of yours. Each post shows its move number.")
    found = next((entry for entry in own if entry.say), own[-1])
    async for entry, stands in ctx.store.log.backwards(game):
        if entry.number == found.number:
            if not stands:
                raise Refusal(
                    f"Move {move_number(number)} was taken back or replaced. Give the number of the post that stands."
                )
            break
    return found


@command(
    "words",
    "Add or edit your words on a move of yours",
    Opt("text", "The new words; - removes them. Left out, a form opens", longest=LONGEST_WORDS, rest=True),
    Opt("move", "Its move number; your latest if left out", "number"),
)
async def words(ctx: Context, text: str | None = None, move: int | None = None) -> Reply:
    if text is None:
        game = await ctx.look()
        entry = await own_entry(ctx, game, game.member(game.actor).last_words if move is None else move)
        old = entry.say if entry else game.meta.seats[need_seat(game)].draft
        field = Field("text", "Your words", LONGEST_WORDS, required=False, value=old or "")
        return Reply(
            form=Form(str(Token("words", game.id, entry.number if entry else 0)), "Your words", [field])
        )
    async with ctx.change(over=True, to="talk") as game:
        entry = await own_entry(ctx, game, game.member(game.actor).last_words if move is None else move)
        assignment, new = game.meta.seats[need_seat(game)], UserText(text) if text not in ("", "-") else None
        if new and not (entry and entry.audience is not None):
            with game.inside(entry.room if entry else game.room):
                silence.need_voice(game, game.actor)
        before = (entry.say if entry else assignment.draft) or ""
        if entry:
            entry.say = new
            game.changes.rewritten[entry.number] = game.texts.encode(entry, game.actor)
        else:
            assignment.draft, assignment.draft_room = new, game.room
        # Dice that the old words already rolled are not rolled again.
        fresh = free_rolls.INLINE.sub(lambda roll: "…" if roll[0] in before else roll[0], text)
        if entry and entry.room != game.room and free_rolls.INLINE.search(fresh):
            raise Refusal("Those words are in another scene, so no dice can be added to them. Use /roll.")
        for rolled in [] if game.over or (entry and entry.source) else free_rolls.roll_inline(game, fresh):
            posting.post_alone(game, rolled)
    if entry and entry.number not in game.here.held:
        return ctx.reply("Your words on move {} are changed.", move_number(entry.number))
    return ctx.reply("Your words will go out with your turn.")


@command(
    "roll",
    "Roll any dice, such as 2d6+3 or 1d20+5 adv",
    Opt("dice", "The dice, then a label if you like", required=True, longest=500, rest=True),
    Opt("secret", "Show the result only to you and any GM without a seat", "flag"),
)
async def roll(ctx: Context, dice: str, secret: bool = False) -> Reply:
    game = await ctx.home()
    if game and not game.over:
        async with ctx.change(unavailable=True, to="talk") as game:
            seating.need_not_removed(game)
            silence.need_voice(game, game.actor)
            entry, outcome = free_rolls.roll(game, dice, secret=secret)
            posting.post_alone(game, entry)
        follows = ctx.frontend.capabilities.posts_with_reply and not (
            entry.formula and entry.formula.audience
        )
        reply = Reply(Document(paragraphs(["Rolled."] if follows else outcome.lines), game.people))
    else:
        # In a chat channel the sheet is read, but the roll is no part of the game.
        linked = await ctx.find() if "@" in dice else None
        fields = partial(free_rolls.field_of_actor, linked) if linked and not linked.unavailable else None
        with ctx.referee.loose_dice() as counters:
            chance = Chance(counters)
            read = notation.read_line(dice, fields, chance.budget)
            secret = secret or read.secret
            # Only the reply shows it, so there is no audience to keep it from.
            first, *rest = (outcome := notation.roll_line(notation.ReadLine(read.parts), chance)).lines
        lines = [text("**{}** rolls {}", ctx.person.name, first), *rest]
        reply = Reply(Document(paragraphs(lines)), public=not secret, rolls=[] if secret else chance.rolls)
    reply.extras["totals"] = outcome.totals
    return reply


COMMANDS = [say, whisper, words, roll]
