"""`/gm`: running the table. Moves for others, the clock, people, narration and packs."""

from contextlib import suppress

from bot.commands import talk
from bot.commands.context import Context, need_gm, need_seat, need_started
from bot.commands.game import complete_pace
from bot.commands.model import SAY, Account, File, Opt, Reply, Upload, command
from bot.commands.seats import ANY_PLAYER, PLAYER
from bot.referee import automatic, clocks, moves, posting, seating, times
from bot.render.images import LARGEST_IMAGE, image_name
from bot.store.match import Match
from rules.engine import GM, Option, Refusal, SeatId, Words, legal, orders, packs, play, series
from rules.engine.names import find
from rules.engine.text import Who


@command(
    "gm act",
    "Move for a player",
    PLAYER,
    Opt("orders", "As for /do", required=True, rest=True, longest=orders.MOST_CHARACTERS),
    SAY,
)
async def act(ctx: Context, player: str, say: str | None = None, **given: str) -> Reply:
    async with ctx.change(gm=True) as m:
        need_started(m)
        seat = seating.find_seat(m, player)
        posting.note_gm(m, "moves for {}.", m.game.seat(seat))
        try:
            parsed, ends_turn = orders.read_line(m.seen_by(seat), seat, given["orders"])
            entry = moves.move(
                m, seat, parsed, ends_turn=ends_turn, by="gm", say=Words(say) if say else None, author=m.actor
            )
        except Refusal:
            if need_seat(m) in (GM, seat):
                raise
            raise _without_secrets(m, seat, given["orders"]) from None
        automatic.mark_human(m)
        posting.flush(m)
    still = " Their turn is still open." if seat in m.waiting() and not entry.ends_turn else ""
    return ctx.reply("Done, for {}.{}", m.game.seat(seat), still)


def _without_secrets(m: Match, seat: SeatId, line: str) -> Refusal:
    """A refusal lists what is legal, which would show a seated GM the other player's hand."""
    m.use_state(m.state, m.game.content)
    seen = m.seen_by(need_seat(m))
    with suppress(
        LookupError, ValueError, StopIteration, AssertionError
    ):  # The rules may trip on a hidden card.
        try:
            legal.bind(seen, seat, orders.read_line(seen, seat, line)[0][0])
        except Refusal as refusal:
            return refusal
    return Refusal("Those orders are not legal for that seat now. /gm skip makes its default move.")


@command("gm skip", "Make the default move for whoever is holding things up", ANY_PLAYER)
async def skip(ctx: Context, player: str | None = None) -> Reply:
    async with ctx.change(gm=True) as m:
        need_started(m)
        waiting = m.waiting()
        if not waiting:
            raise Refusal("Nobody owes a move, so there is nobody to skip.")
        seat = seating.find_seat(m, player) if player else waiting[0]
        if seat not in waiting:
            raise Refusal(
                f"{m.game.seat(seat).character} owes no move. The game waits for {series(map(m.game.seat, waiting))}."
            )
        skipped = m.game.seat(seat)
        posting.note_gm(m, "skips {}.", skipped)
        automatic.mark_human(m)
        automatic.apply_default(m, seat, "skip")
        posting.flush(m)
    return ctx.reply("The default move was made for {}.", skipped)


async def _read(upload: Upload, largest: int, what: str) -> bytes:
    if upload.size > largest:
        raise Refusal(
            f"A {what} holds at most {largest // 1_000_000} MB, and that file has {upload.size:,} bytes."
        )
    return await upload.read()


@command(
    "gm say",
    "Narrate, or speak as anyone",
    talk.TEXT,
    talk.AS,
    Opt("image", "A picture to post, such as a map", "file"),
)
async def say(
    ctx: Context, text: str | None = None, as_: str | None = None, image: Upload | None = None
) -> Reply:
    need_gm(m := await ctx.look())
    if not text and not image:
        return talk.speech_form(m, "narrate", as_)
    data = await _read(image, LARGEST_IMAGE, "picture") if image else None
    async with ctx.change(gm=True, over=True) as m:
        if data is not None:
            image_name(data)
            m.desk.image, m.changes.status = m.keep_file(data, m.actor), m.game.started
        talk.speak(m, Words(as_) if as_ else Words.builtin("The GM"), text, m.desk.image if data else "")
    return ctx.reply("Posted.")


@command("gm pause", "Stop the clock and the stand-ins. Players may still move")
async def pause(ctx: Context) -> Reply:
    async with ctx.change(gm=True) as m:
        need_started(m)
        if m.desk.paused == "gm":
            raise Refusal("The game is paused already. /gm resume starts the clock again.")
        m.desk.paused = "gm"
        posting.announce_gm(m, "pauses the game. No deadline runs until `/gm resume`.")
    return ctx.reply("Paused.")


@command("gm resume", "Start the clock again, with a full allowance for everyone")
async def resume(ctx: Context) -> Reply:
    async with ctx.change(gm=True) as m:
        if not m.desk.paused:
            raise Refusal("The game is not paused. /gm pause stops the clock.")
        automatic.resume(m)
        posting.announce_gm(m, "resumes the game.")
    return ctx.reply("Resumed.")


@command(
    "gm pace",
    "Set the time allowed for a move",
    Opt(
        "pace",
        "live, daily, relaxed, off, or such as 2 days. Add weekends=off to skip those",
        required=True,
        rest=True,
        complete=complete_pace,
    ),
)
async def pace(ctx: Context, pace: str) -> Reply:
    async with ctx.change(gm=True) as m:
        m.desk.pace = times.read_pace(pace, m.desk.pace)
        clocks.restart(m)
        posting.announce_gm(m, "sets the pace: {}.", times.describe(m.desk.pace))
    return ctx.reply("The pace is now {}.", times.describe(m.desk.pace))


@command(
    "gm replace", "Hand a seat to someone else", PLAYER, Opt("by", "Its new player", "user", required=True)
)
async def replace(ctx: Context, player: str, by: Account) -> Reply:
    person = await ctx.store.people.find(by.key, by.name)
    async with ctx.change(gm=True) as m:
        seating.replace(m, seating.find_seat(m, player), person)
    return ctx.reply("{} has the seat now.", person.name)


@command("gm remove", "Take a player out of their seat, or a co-GM out of the role", PLAYER)
async def remove(ctx: Context, player: str) -> Reply:
    async with ctx.change(gm=True) as m:
        seats = [option for option in seating.seat_options(m) if option.value != GM]
        gms = [
            Option(f"gm {gm}", m.people[gm].name, aliases=(f"<@{m.people[gm].account}>", GM))
            for gm in m.people_at(GM)
        ]
        found = find(player, seats + gms, "player in this game")
        if found.startswith("gm "):
            if len(m.desk.gms) == 1:
                raise Refusal("A game needs a GM. Name another with /gm add first.")
            m.desk.gms.remove(person := int(found[3:]))
            posting.note_gm(m, "removes {} as a GM.", Who(person))
        else:
            posting.note_gm(m, "removes the player of {} ({}).", m.game.seat(found), m.player_of(found))
            m.desk.barred += [person for person in m.people_at(found) if person not in m.desk.gms]
            seating.vacate(m, found)
        posting.flush(m)
    return ctx.reply("Removed.")


@command(
    "gm add",
    "Name a co-GM. With Manage Server, take over a game whose GM has gone",
    Opt("user", "The new GM", "user", required=True),
)
async def add(ctx: Context, user: Account) -> Reply:
    person = await ctx.store.people.find(user.key, user.name)
    async with ctx.change(over=True) as m:
        is_gm = m.actor in m.desk.gms
        if m.desk.gms and not ctx.caller.manager:
            need_gm(m)
        if person.id in m.desk.gms:
            raise Refusal(f"{person.name} is a GM already.")
        m.people[person.id] = person
        # A GM who has gone would otherwise stay the one who is pinged.
        m.desk.gms.insert(len(m.desk.gms) if is_gm else 0, person.id)
        m.people_changed()
        if is_gm:
            posting.announce_gm(m, "makes {} a GM too.", Who(person.id))
        else:
            posting.announce(
                m, "**GM** {} steps in, and makes {} this game's GM.", Who(m.actor), Who(person.id)
            )
    return ctx.reply("{} is a GM now.", person.name)


@command(
    "gm invite",
    "Let someone join who was not invited, or was removed",
    Opt("user", "The guest", "user", required=True),
)
async def invite(ctx: Context, user: Account) -> Reply:
    person = await ctx.store.people.find(user.key, user.name)
    async with ctx.change(gm=True) as m:
        if m.desk.invited is None and person.id not in m.desk.barred:
            raise Refusal("Anyone may join this game already, with /game join.")
        seating.let_in(m, person)
        if m.desk.invited is not None:
            m.desk.invited.append(person.id)
        posting.announce_gm(m, "invites {}.", Who(person.id))
    return ctx.reply("{} may join now.", person.name)


@command(
    "gm link",
    "Let look-ups work in a chat channel too",
    Opt("channel", "The chat channel", "channel", required=True),
)
async def link(ctx: Context, channel: Account) -> Reply:
    async with ctx.change(gm=True) as m:
        if (there := await ctx.referee.load(channel.key)) and not there.over:
            raise Refusal("That channel has a game of its own. Link one that has none.")
        m.changes.links.append(channel.key)
        posting.announce_gm(m, "links #{}. Look-ups such as `/status` work there too.", Words(channel.name))
    return ctx.reply("Linked.")


@command(
    "gm pack",
    "Load your own content from a CSV file. With no file, get the current set",
    Opt("file", "A CSV file", "file"),
)
async def pack(ctx: Context, file: Upload | None = None) -> Reply:
    need_gm(m := await ctx.look())
    if not file:
        reply = ctx.reply("Edit this in a spreadsheet, save it as CSV, and send it back with `/gm pack`.")
        reply.files = [File(f"{m.ruleset.name}-pack.csv", m.ruleset.write_pack(m.game.content))]
        return reply
    data = await _read(file, packs.MOST_BYTES, "pack")
    async with ctx.change(gm=True) as m:
        if m.game.started and not m.ruleset.late_packs:
            m.ruleset.write_pack(m.game.content)  # Refuses, and so says, if the ruleset takes none at all.
            raise Refusal("A pack must be loaded before the game starts. Load it in the next game's lobby.")
        m.game.content = m.ruleset.read_pack(data)
        posting.note_gm(m, "loads the table's own content, {}.", Words(file.name[-60:]))
        moves.commit(m, GM, play.UsePack(m.keep_file(data)), by="gm", author=m.actor)
        posting.flush(m)
    return ctx.reply("The pack is loaded.")


COMMANDS = [act, skip, say, pause, resume, pace, replace, remove, add, invite, link, pack]
