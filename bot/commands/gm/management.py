"""`/gm`: running the table. The clock, people, narration and packs."""

from contextlib import nullcontext

from bot.commands.framework.context import Context, need_gm, need_started
from bot.commands.framework.declaration import Opt, command
from bot.commands.framework.reply import Reply
from bot.commands.framework.request import Upload
from bot.commands.framework.uploads import read_upload
from bot.commands.gm import acting
from bot.commands.lobby import set_up, table_options
from bot.commands.lobby.options import changeable, complete_pace, complete_table_options, read_options
from bot.commands.player.seats import PLAYER
from bot.commands.voices import talk
from bot.documents.blocks import File
from bot.protocol import Account
from bot.referee import autoplay, briefing, moves, posting, seating, silence
from bot.referee.timing import clocks, phase_clock, times
from bot.render.images import LARGEST_IMAGE, image_name
from bot.store.accounts.authors import senders_of
from bot.store.addresses import Binding
from bot.store.loaded_game import LoadedGame
from bot.store.packs import file_of, keep_pack
from rules.engine import GM, Option, Refusal, SeatId, UserText, packs, runner, series
from rules.engine.names import find
from rules.engine.text import Who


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
    need_gm(game := await ctx.look())
    if not text and not image:
        return talk.speech_form(game, "narrate", as_)
    data = await read_upload(image, LARGEST_IMAGE, "picture") if image else None
    async with (
        ctx.within_quota(len(data)) if data else nullcontext(),
        ctx.change(gm=True, over=True, to="talk") as game,
    ):
        if data is not None:
            image_name(data)
            game.here.image, game.changes.status = game.keep_file(data, game.actor), game.current.started
        talk.speak(
            game, UserText(as_) if as_ else UserText.builtin("The GM"), text, game.here.image if data else ""
        )
    return ctx.reply("Posted.")


@command("gm pause", "Stop the clock and the stand-ins. Players may still move")
async def pause(ctx: Context) -> Reply:
    async with ctx.change(gm=True) as game:
        need_started(game)
        if game.meta.paused == "gm":
            raise Refusal("The game is paused already. /gm resume starts the clock again.")
        game.meta.paused = "gm"
        posting.announce_gm(game, "pauses the game. No deadline runs until `/gm resume`.")
    return ctx.reply("Paused.")


@command("gm resume", "Start the clock again, with a full allowance for everyone")
async def resume(ctx: Context) -> Reply:
    async with ctx.change(gm=True) as game:
        if not (game.meta.paused or any(room.paused for room in game.meta.rooms.values())):
            raise Refusal("The game is not paused. /gm pause stops the clock.")
        autoplay.resume(game)
        posting.announce_gm(game, "resumes the game.")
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
    async with ctx.change(gm=True) as game:
        game.meta.pace = phase_clock.read_pace(game.ruleset, pace, game.meta.pace)
        clocks.restart(game)
        posting.announce_gm(game, "sets the pace: {}.", times.describe(game.meta.pace))
    return ctx.reply("The pace is now {}.", times.describe(game.meta.pace))


@command(
    "gm options",
    "Change hints, narration, weekends, phases' lengths, or what plays a missed turn",
    Opt(
        "options",
        "Such as hints=off, missed=planner",
        required=True,
        rest=True,
        longest=1000,
        complete=complete_table_options,
    ),
)
async def options(ctx: Context, options: str) -> Reply:
    async with ctx.change(gm=True) as game:
        chosen, invite = read_options(game.ruleset, options)
        names = [option.name for option in changeable(game)]
        if invite is not None or not chosen or not chosen.keys() <= {*names}:
            raise Refusal(
                f"/gm options changes only {series(names)}. The rules are chosen in the lobby, with Set up."
            )
        settings, pace = ", ".join(f"{name}={value}" for name, value in chosen.items()), game.meta.pace
        for name in [name for name in chosen if name not in table_options.names(game.ruleset)]:
            set_up.set_option(game, f"{name}={chosen.pop(name)}")
        table_options.apply(game.meta, chosen)
        if game.meta.pace != pace:
            clocks.restart(game)
        if chosen:
            posting.note_gm(game, "sets {}.", ", ".join(f"{name}={value}" for name, value in chosen.items()))
        posting.flush(game)
    return ctx.reply("Set: {}.", settings)


@command(
    "gm replace", "Hand a seat to someone else", PLAYER, Opt("by", "Its new player", "user", required=True)
)
async def replace(ctx: Context, player: str, by: Account) -> Reply:
    person = await ctx.store.people.find(by.address, by.name)
    async with ctx.change(gm=True) as game:
        seating.replace(game, seat := seating.find_seat(game, player), person)
        await briefing.brief(ctx.store, game, seat)
    return ctx.reply("{} has the seat now.", person.name)


@command("gm remove", "Take a player out of their seat, or a co-GM out of the role", PLAYER)
async def remove(ctx: Context, player: str) -> Reply:
    async with ctx.change(gm=True) as game:
        seats = [option for option in seating.seat_options(game) if option.value != GM]
        gms = [
            Option(
                f"gm {gm}", game.people[gm].name, aliases=(*seating.names_of(game, game.people[gm])[1:], GM)
            )
            for gm in game.people_at(GM)
        ]
        others = [
            Option(f"person {person.id}", person.name, aliases=seating.names_of(game, person)[1:])
            for person in game.people.values()
            if person.account and not (game.seat_of(person.id) or seating.is_removed(game, person))
        ]
        found = find(player, seats + gms + others, "player in this game")
        if found.startswith("person "):
            seating.keep_out(game, outsider := game.people[int(found.removeprefix("person "))])
            posting.note_gm(game, "keeps {} out of the game.", Who(outsider.id))
        elif found in game.meta.seats and _may_put_out(game, found):
            posting.note_gm(game, "puts {} out of the game.", game.current.seat(found))
            moves.commit(game, GM, runner.Remove(found), by="gm")
        elif found in game.meta.seats and seating.is_vacant(game, found):
            raise Refusal("That seat is open already. To keep out whoever left it, give their own name.")
        elif found.startswith("gm "):
            if len(game.meta.gms) == 1:
                raise Refusal("A game needs a GM. Name another with /gm add first.")
            game.meta.gms.remove(person := int(found[3:]))
            posting.note_gm(game, "removes {} as a GM.", Who(person))
        else:
            posting.note_gm(
                game, "removes the player of {}{}.", game.current.seat(found), game.bracketed_player(found)
            )
            for removed in set(game.people_at(found)) - set(game.meta.gms):
                seating.keep_out(game, game.people[removed])
            seating.vacate(game, found)
            clocks.restart(game, found)
        posting.flush(game)
    return ctx.reply("Removed.")


def _may_put_out(game: LoadedGame, seat: SeatId) -> bool:
    """Once a seat is out, a second removal takes its player away too."""
    return game.ruleset.has_removal and game.current.started and not silence.why_silent(game, seat)


@command(
    "gm add",
    "Name a co-GM. With Manage Server, take over a game whose GM has gone",
    Opt("user", "The new GM", "user", required=True),
)
async def add(ctx: Context, user: Account) -> Reply:
    person = await ctx.store.people.find(user.address, user.name)
    async with ctx.change(over=True, unavailable=True) as game:
        is_gm = game.actor in game.meta.gms
        if game.meta.gms and not ctx.caller.manager:
            need_gm(game)
        if person.id in game.meta.gms:
            raise Refusal(f"{person.name} is a GM already.")
        game.people[person.id] = person
        # A GM who has gone would otherwise stay the one who is pinged.
        game.meta.gms.insert(len(game.meta.gms) if is_gm else 0, person.id)
        game.people_changed()
        if is_gm:
            posting.note_gm(game, "makes {} a GM too.", Who(person.id))
        else:
            posting.note(
                game, "**GM** {} steps in, and makes {} this game's GM.", Who(game.actor), Who(person.id)
            )
        if game.hides_movers and game.seat_of(person.id) == GM:
            seating.note_sees_all(game, person.id)
        posting.flush(game)
    return ctx.reply("{} is a GM now.", person.name)


@command(
    "gm invite",
    "Let someone join who was not invited, or was removed",
    Opt("user", "The guest", "user", required=True),
)
async def invite(ctx: Context, user: Account) -> Reply:
    person = await ctx.store.people.find(user.address, user.name)
    async with ctx.change(gm=True) as game:
        if game.meta.invited is None and not seating.is_removed(game, person):
            raise Refusal("Anyone may join this game already, with /game join.")
        seating.let_in(game, person)
        if game.meta.invited is not None:
            game.meta.invited.append(person.id)
        posting.announce_gm(game, "invites {}.", Who(person.id))
    return ctx.reply("{} may join now.", person.name)


@command(
    "gm link",
    "Let look-ups and rolls from a sheet work in a chat channel too",
    Opt("channel", "The chat channel", "channel", required=True),
)
async def link(ctx: Context, channel: Account) -> Reply:
    async with ctx.change(gm=True) as game:
        if (there := await ctx.referee.load_at(channel.address)) and not there.over:
            raise Refusal("That channel has a game of its own. Link one that has none.")
        other = await ctx.referee.load(await ctx.store.games.id_beside(channel.address))
        if other and not (other.over or ctx.person.id in other.meta.gms or ctx.caller.manager):
            raise Refusal(
                "That channel is linked to another game. It is free once that game ends. "
                "Until then only a GM of both games, or someone with Manage Server, can move the link."
            )
        game.bind(Binding(channel.address, "side"))
        posting.announce_gm(
            game,
            "links #{}. Look-ups such as `/status` work there too, as do rolls from a sheet.",
            UserText(channel.name),
        )
    return ctx.reply("Linked.")


@command(
    "gm pack",
    "Load your own content from a CSV file. With no file, get the current set",
    Opt("file", "A CSV file", "file"),
    cost="heavy",
)
async def pack(ctx: Context, file: Upload | None = None) -> Reply:
    need_gm(game := await ctx.look())
    if not file:
        reply = ctx.reply("Edit this in a spreadsheet, save it as CSV, and send it back with `/gm pack`.")
        return reply.adding(
            File(f"{game.ruleset.name}-pack.csv", game.ruleset.write_pack(game.current.content))
        )
    data = await read_upload(file, packs.MOST_BYTES, "pack")
    async with ctx.within_quota(max(len(data), 1)), ctx.change(gm=True) as game:
        if game.current.started and not game.ruleset.late_packs:
            game.ruleset.write_pack(game.current.content)  # Refuses if the ruleset takes no pack at all.
            raise Refusal("A pack must be loaded before the game starts. Load it in the next game's lobby.")
        content = game.ruleset.read_file(file.name, data, game.current.content)
        if await _is_anothers_pack(ctx, game) and content != game.ruleset.read_file(
            file.name, data, game.ruleset.builtin_content()
        ):
            raise Refusal(
                "Another GM sent this game's pack, and only they can add a file to it. Ask them, paste a table "
                "into /table random new, or send a whole pack: /gm pack with no file gives the current one."
            )
        game.current.content = content
        stored = keep_pack(game)
        posting.note_gm(game, "loads the table's own content, {}.", UserText(file.name[-60:]))
        moves.commit(game, GM, runner.UsePack(stored), by="gm", author=game.actor)
        posting.flush(game)
    return ctx.reply("The pack is loaded.")


async def _is_anothers_pack(ctx: Context, game: LoadedGame) -> bool:
    """A pack is erased whole at its sender's wish, so it never mixes the files of two people."""
    current = game.current.position.setup.pack
    senders = await senders_of(ctx.store.db, game.id, file_of(current)) if current else {}
    return bool(senders) and game.actor not in senders


COMMANDS = [
    acting.act,
    acting.skip,
    say,
    pause,
    resume,
    pace,
    options,
    replace,
    remove,
    add,
    invite,
    link,
    pack,
]
