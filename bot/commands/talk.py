"""Words and dice at the table: `/say`, `/whisper`, `/words` and `/roll`."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.commands.context import Context, need_seat
from bot.commands.model import LONGEST_WORDS, Field, Form, Opt, Reply, command
from bot.commands.tokens import Token
from bot.referee import automatic, free_rolls, posting, seating
from bot.store.match import Match
from bot.store.records import Entry, PersonId, Post
from rules.engine import GM, Option, Refusal, Words, notation, series, text
from rules.engine.chance import Chance
from rules.engine.names import find, suggest
from rules.engine.text import Who

TEXT = Opt("text", "What you say. Left out, a form opens", longest=LONGEST_WORDS, rest=True)
AS = Opt("as", "Speak as someone else", longest=40)


def speech_form(m: Match, verb: str, speaker: str | None) -> Reply:
    fields = [
        Field("text", "Your words", LONGEST_WORDS),
        Field("as", "Speaking as", 40, False, speaker or ""),
    ]
    return Reply(form=Form(str(Token(verb, m.id)), "Say something", fields))


def speak(m: Match, character: Words, words: str | None, image: str = "") -> None:
    entry = Entry(seat=m.seat_of(m.actor) or "", character=character, person=m.actor, image=image)
    entry.say = Words(words) if words else None
    m.member(m.actor).last_words = m.append(entry).number
    rolls = free_rolls.roll_inline(m, words or "")
    m.changes.posts.append(Post([entry.number, *(roll.number for roll in rolls)]))


@command("say", "Speak in character. [[1d20+5]] rolls inline", TEXT, AS)
async def say(ctx: Context, text: str | None = None, as_: str | None = None) -> Reply:
    if not text:
        m = await ctx.look()
        need_seat(m)
        return speech_form(m, "say", as_)
    async with ctx.change(over=True) as m:
        seat = need_seat(m)
        if not m.over:
            automatic.welcome_back(m, seat)
        speak(m, Words(as_) if as_ else m.game.seat(seat).character, text)
    return ctx.reply("Posted. `/words` edits it.")


def _listeners(m: Match) -> list[Option]:
    seats = [option for option in seating.seat_options(m) if option.value not in (GM, m.seat_of(m.actor))]
    return [*seats, Option("side", "My side", aliases=("team", "allies", "your side")), Option(GM, "The GM")]


async def _complete_listener(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    return suggest(typed, _listeners(await ctx.look()))


def _readers(m: Match, to: str) -> tuple[list[PersonId], str]:
    seat, listener = need_seat(m), find(to, _listeners(m), "listener")
    if listener == GM:
        return m.desk.gms, "the GM"
    if listener != "side":
        return m.people_at(listener), m.game.seat(listener).character
    side = m.game.seat(seat).side
    if not side:
        raise Refusal("You are on no side in this game. Whisper to one seat, or to the GM.")
    return [
        person for ally in m.game.seats if ally.side == side for person in m.people_at(ally.id)
    ], "their side"


@command(
    "whisper",
    "Say something privately to a seat, your side or the GM",
    Opt("to", "Who hears it", required=True, complete=_complete_listener),
    Opt("text", "What you say", required=True, longest=1000, rest=True),
)
async def whisper(ctx: Context, **given: str) -> Reply:
    async with ctx.play() as (m, seat):
        people, named = _readers(m, given["to"])
        if not (readers := [person for person in people if person != m.actor]):
            raise Refusal("Nobody else is there to hear that. The to option lists who can.")
        speaker, words = m.game.seat(seat).character, Words(given["text"])
        entry = m.append(
            Entry(seat=seat, character=speaker, person=m.actor, say=words, readers=[m.actor, *readers])
        )
        for person in readers:
            line = text("**{}** ({}) whispers to {}: {}", speaker, Who(m.actor), named, words)
            m.send_mail(person, entry.number, line, whisper=True)
            if not ctx.local:
                posting.direct(m, person, [], text("Something waits for you in `/turn`."), [entry.number])
    return ctx.reply("Whispered to {}.", series(map(Who, readers)))


async def own_entry(ctx: Context, m: Match, number: int) -> Entry | None:
    """The entry that holds the caller's words in a post. None means words for a move not yet made."""
    seat = need_seat(m)
    if not number and seat in m.waiting() and seat not in m.desk.held_seats:
        return None
    if not (number := number or m.member(m.actor).last_words):
        return None
    entries = await ctx.store.log.entries(m, await ctx.store.log.post_holding(m, number))
    own = [e for e in entries if e.person == m.actor and e.character is not None and e.readers is None]
    if not own and number == m.member(m.actor).last_words:
        return None
    if not own:
        raise Refusal(f"Move {number} is not a post of yours. Each post shows its move number.")
    found = next((entry for entry in own if entry.say), own[-1])
    async for entry, stands in ctx.store.log.backwards(m):
        if entry.number == found.number:
            if not stands:
                raise Refusal(
                    f"Move {number} was taken back or replaced. Give the number of the post that stands."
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
        m = await ctx.look()
        entry = await own_entry(ctx, m, m.member(m.actor).last_words if move is None else move)
        old = entry.say if entry else m.desk.chairs[need_seat(m)].draft
        field = Field("text", "Your words", LONGEST_WORDS, required=False, value=old or "")
        return Reply(
            form=Form(str(Token("words", m.id, entry.number if entry else 0)), "Your words", [field])
        )
    async with ctx.change(over=True) as m:
        entry = await own_entry(ctx, m, m.member(m.actor).last_words if move is None else move)
        chair, new = m.desk.chairs[need_seat(m)], Words(text) if text not in ("", "-") else None
        before = (entry.say if entry else chair.draft) or ""
        if entry:
            entry.say = new
            m.changes.rewritten[entry.number] = m.book.encode(entry, m.actor)
        else:
            chair.draft = new
        # Dice that the old words already rolled are not rolled again.
        fresh = free_rolls.INLINE.sub(lambda roll: "" if roll[0] in before else roll[0], text)
        for rolled in [] if m.over else free_rolls.roll_inline(m, fresh):
            posting.post_alone(m, rolled)
    if entry and entry.number not in m.desk.held:
        return ctx.reply("Your words on move {} are changed.", entry.number)
    return ctx.reply("Your words will go out with your turn.")


@command(
    "roll",
    "Roll any dice, such as 2d6+3 or 1d20+5 adv",
    Opt("dice", "The dice, then a label if you like", required=True, longest=500, rest=True),
    Opt("secret", "Show the result only to you and any GM without a seat", "flag"),
)
async def roll(ctx: Context, dice: str, secret: bool = False) -> Reply:
    m = await ctx.referee.load(ctx.caller.channel)
    if m and not m.over:
        async with ctx.change() as m:
            entry, outcome = free_rolls.roll(m, dice, secret=secret)
            posting.post_alone(m, entry)
        reply = Reply(ctx.page(m.people, ("", ["Rolled."] if ctx.local and not secret else outcome.lines)))
    else:
        chance = Chance(ctx.referee.loose_dice)
        first, *rest = (outcome := notation.roll_line(dice, chance)).lines
        lines = [text("**{}** rolls {}", ctx.person.name, first), *rest]
        reply = Reply(
            ctx.page({}, ("", lines)), public=not secret, extras={"rolls": [] if secret else chance.rolls}
        )
    reply.extras["totals"] = outcome.totals
    return reply


COMMANDS = [say, whisper, words, roll]
