"""**Add to the story**: takes a message that someone typed in the channel into the log, as their speech."""

from bot.commands.framework.context import Context
from bot.commands.framework.declaration import LONGEST_WORDS, Opt, command
from bot.commands.framework.reply import Reply
from bot.documents.blocks import Controls
from bot.documents.controls import Button
from bot.documents.tokens import Token
from bot.protocol import Account
from bot.referee import seating, silence
from bot.render.escape import one_line
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry, Person, move_number
from bot.workers import leave_loop
from rules.engine import Refusal, UserText

TAKE_OUT = "take-out"
SHORT_SEARCH = 200  # Entries.
CLOCK_ERROR_SECONDS = 86400  # How far the host's clock may have been set back or forward meanwhile.


async def _person(ctx: Context, author: Account) -> Person:
    """A message may lack its author's nickname, so someone who is known keeps the name that they have."""
    known = await ctx.store.people.find(author.address, "")
    return known if known.name else await ctx.store.people.find(author.address, one_line(author.name).strip())


def _need_right(game: LoadedGame, author: Person) -> None:
    seating.need_not_removed(game)
    if author.id != game.actor and game.actor not in game.meta.gms:
        raise Refusal(
            "Only its author or a GM can add a message to the story, or take it out. Ask one of them."
        )


async def _added_before(
    ctx: Context, game: LoadedGame, source: str, author: Person, age: int
) -> Entry | None:
    async for entry, _ in ctx.store.log.backwards(game):
        if entry.at < game.now - age - CLOCK_ERROR_SECONDS:
            break
        if (entry.source, entry.person) == (source, author.id):
            return entry
        if move_number(entry.number) < game.log_mark - SHORT_SEARCH:
            await leave_loop(long=True)
    return None


def _reword(game: LoadedGame, entry: Entry, words: UserText | None) -> None:
    entry.say = words
    game.changes.rewritten[entry.number] = game.texts.encode(entry, entry.person)


def _with_button(reply: Reply, game: LoadedGame, entry: Entry) -> Reply:
    return reply.adding(Controls([[Button("Take it out", str(Token(TAKE_OUT, game.id, entry.number)))]]))


@command(
    "Add to the story",
    "Keep a message of the game's channel in recaps and exports, as its author's words",
    Opt("message", "What tells it from every other", required=True),
    Opt("age", "The seconds since it was sent", "number"),
    Opt("author", "Who typed it; nobody for an app's or the system's", "user"),
    Opt("text", "Its words, with names in place of mentions", longest=LONGEST_WORDS),
)
async def add_to_story(
    ctx: Context, message: str, age: int = 0, author: Account | None = None, text: str = ""
) -> Reply:
    if (await ctx.look()).address != ctx.caller.address and not await ctx.thread():
        raise Refusal(
            "Only messages in the game's own channel can be added, since the whole table reads the story. "
            "Use /say there; /me games links to it."
        )
    if not author:
        raise Refusal("Only what a person typed can be added. Turnpost's own posts are in the story already.")
    if not text:
        raise Refusal("That message has no words to add. A GM can post a picture with /gm say.")
    person = await _person(ctx, author)
    async with ctx.change(over=True, to="talk" if await ctx.thread() else "") as game:
        _need_right(game, person)
        if not game.seat_of(game.actor):
            raise Refusal(
                "You have no seat in this game. /game join takes one, or its GM can add your message."
            )
        if seating.is_removed(game, person):
            raise Refusal(f"{person.name} was taken out of this game. /gm invite lets them back in.")
        silence.need_voice(game, person.id)
        # Keyed for this game, so that it does not lead back to the message once its author is forgotten.
        source = game.meta.counters.key(f"message {message}")[:8].hex()
        old = await _added_before(ctx, game, source, person, age)
        if old and old.say == text:
            again = ctx.reply("That is in the story already, as move {}.", move_number(old.number), ok=False)
            return _with_button(again, game, old)
        if old:
            _reword(game, entry := old, UserText(text))
        else:
            seat, game.people[person.id] = game.seat_of(person.id), person
            character = game.current.seat(seat).character if seat else UserText(person.name)
            entry = game.append(
                Entry(
                    seat=seat or "", character=character, person=person.id, say=UserText(text), source=source
                )
            )
    reply = ctx.reply(
        "{} the story as the words of **{}**, move {}. {} it.",
        "Updated in" if old else "Added to",
        entry.character or "",
        move_number(entry.number),
        "Recaps and exports have" if game.current.started else "Exports have",
    )
    return _with_button(reply, game, entry)


async def take_out(ctx: Context, number: int) -> Reply:
    async with ctx.change(over=True) as game:
        found = [entry for entry in await ctx.store.log.entries(game, [number]) if entry.source and entry.say]
        if not found:
            raise Refusal("That message is out of the story already.")
        _need_right(game, game.people[found[0].person])
        _reword(game, found[0], None)
    return ctx.reply("Move {} is out of the story. **Add to the story** puts it back.", move_number(number))


MESSAGE_COMMANDS = [add_to_story]
