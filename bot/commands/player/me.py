"""`/me`: a person's own games and settings."""

from collections.abc import Iterator
from datetime import datetime

from msgspec.structs import replace

from bot.commands.framework.context import Context, need_seat
from bot.commands.framework.declaration import CONFIRM, Opt, command
from bot.commands.framework.reply import Reply
from bot.documents import wording
from bot.documents.blocks import Document, paragraphs, section
from bot.documents.inline import Place
from bot.referee import autoplay, phase_calls, posting
from bot.referee.erasing.erasure import Progress
from bot.referee.revising.history import NeedsConfirming
from bot.referee.timing import clocks, dates, hours, phase_clock
from bot.referee.timing.zones import zone_named
from bot.store.loaded_game import LoadedGame
from bot.store.records import Preferences, Quiet
from rules.engine import plural, text
from rules.engine.text import Moment, Who

_SWITCHED_OFF = ("off", "no", "none", "clear")
_CLOCK_WAITS = "away, and the clock waits"


async def _running_games(ctx: Context) -> list[LoadedGame]:
    loaded = [await ctx.referee.load(game_id) for game_id in await ctx.store.people.games_of(ctx.person)]
    return [game for game in loaded if game and not game.over and game.seat_of(ctx.person.id)]


def _state(game: LoadedGame) -> str:
    if game.unavailable:
        return f"cannot be played: {game.unavailable.cause}"
    return "paused" if game.meta.paused else "" if game.current.started else "not started"


@command("me games", "List your games, with those that wait on you first")
async def games(ctx: Context) -> Reply:
    rows = []
    for game in await _running_games(ctx):
        dues = [
            clocks.deadline(game, clock)
            for _ in game.each_room()
            for clock in clocks.running(game)
            if posting.awaited(game, clock.seat).person == ctx.person.id
        ]
        seat = game.seat_of(ctx.person.id) or ""
        if phase_calls.is_due(game, seat):
            dues.append(phase_clock.deadline(game))
        due = min(filter(None, dues), default=None)
        rows.append(
            {
                "title": game.title,
                "place": Place(game.address),
                "character": game.current.seat(seat),
                "waits": bool(dues),
                "state": _state(game),
                "due": Moment(int(due + game.lost)) if due else None,
            }
        )
    waiting, others = (
        wording.block("my_games.j2", "games", games=[row for row in rows if row["waits"] is waits])
        for waits in (True, False)
    )
    closing = paragraphs(wording.block("my_games.j2", "closing", games=rows))
    return Reply(
        Document([*section("Waiting on you", waiting), *section("Your other games", others), *closing])
    )


async def _prefer(ctx: Context, preferences: Preferences, news: str = "") -> None:
    """Saves the settings, then lets each of the person's games reset its timers by them."""
    await ctx.store.people.set_preferences(ctx.person, preferences)
    for found in await _running_games(ctx):
        async with ctx.referee.change(found.id, ctx.person) as game:
            if news == "back" and autoplay.awaits_return(game):
                autoplay.welcome_back(game, need_seat(game))
            if news and game.current.started and not game.over:
                until = (
                    text(" until {}", Moment(int(preferences.away_until)))
                    if preferences.away_until > game.now
                    else ""
                )
                said = (
                    "away" if game.phase and news == _CLOCK_WAITS else news
                )  # No phase waits for one player.
                posting.mention(game, "{} is {}{}.", Who(game.actor), said, until)
        ctx.saved.append(game)


@command(
    "me away",
    "Say that you are away, or back",
    Opt(
        "until",
        "A date or a length, such as 5 January or 10 days. Left out: a week, or back if away",
        rest=True,
    ),
    Opt("cover", "Whether the clock waits for you, or a stand-in plays", choices=("wait", "stand-in")),
)
async def away(ctx: Context, until: str = "", cover: str = "") -> Reply:
    now, old = ctx.referee.now(), ctx.person.preferences
    is_away = old.away_until > now
    if hours.plain_words(until).casefold() in ("back", "i'm back", "now", *_SWITCHED_OFF) or (
        is_away and not until and not cover
    ):
        await _prefer(ctx, replace(old, away_until=min(old.away_until, now)), "back" if is_away else "")
        return ctx.reply("Welcome back. `/me games` shows what waits for you.")
    ends = dates.Until(old.away_until) if is_away and not until else dates.read_until(until or "1 week", now)
    new = replace(old, away_until=ends.moment, cover="stand-in" if cover == "stand-in" else "wait")
    await _prefer(ctx, new, "away, with a stand-in playing," if new.cover == "stand-in" else _CLOCK_WAITS)
    meanwhile = "A stand-in plays for you" if new.cover == "stand-in" else "Your deadlines wait"
    shared = new.cover == "wait" and any(game.phase for game in ctx.saved)
    return ctx.reply(
        "{} until {}.{} `/me away until:back` ends that early.{}",
        meanwhile,
        Moment(int(ends.moment)),
        ends.zone and f" The time zone was taken as {ends.zone}.",
        " A day or night that a whole table shares waits for nobody, but a stand-in can cover it." * shared,
    )


@command(
    "me reminders",
    "Choose how you are reminded before a deadline",
    Opt("how", "Where reminders go", required=True, choices=("channel", "dm", "off")),
    Opt("quiet", "Hours with no pings, such as 22:00-07:00 Europe/London, or off", rest=True),
)
async def reminders(ctx: Context, how: str, quiet: str = "") -> Reply:
    kept = ctx.person.preferences.quiet
    if quiet:
        kept = None if hours.plain_words(quiet).casefold() in _SWITCHED_OFF else hours.read_quiet(quiet)
    await _prefer(ctx, replace(ctx.person.preferences, reminders=how, quiet=kept))
    where = {
        "channel": "come in the game's channel",
        "dm": "come by DM, or in the channel if your DMs are closed",
    }
    said = f"Reminders {where.get(how, 'are off')}."
    return ctx.reply("{}", f"{said} {_quiet_hours(kept, ctx.referee.now())}" if kept else said)


def _quiet_hours(quiet: Quiet, now: float) -> str:
    """With their length and the zone's clock, by which a wrong reading shows at a glance."""
    length = round((quiet.end - quiet.start) % hours.WHOLE_DAY / 60, 2)
    return (
        f"Nothing pings you from {hours.spell(quiet.start)} to {hours.spell(quiet.end)}, {quiet.zone}. "
        f"That is {length:g} {'hour' if length == 1 else 'hours'} a day, "
        f"and the time there now is {datetime.fromtimestamp(now, zone_named(quiet.zone)):%H:%M}."
    )


@command("me forget", "Erase your id, name and words from every game", CONFIRM, cost="heavy")
async def forget(ctx: Context, confirm: bool = False) -> Reply:
    if not confirm:
        raise NeedsConfirming(
            "That erases your id, name, settings and all that you typed from every game, and gives up your seats. "
            "It cannot be taken back. A pack of yours goes too, or when its game ends if that game needs it. "
            "Posts already sent, the host's backups, and what play has copied from a pack remain."
        )
    progress = await ctx.referee.eraser.forget(ctx.person)
    ctx.saved += progress.saved
    return ctx.reply("{}", " ".join(_what_is_gone(progress)))


def _what_is_gone(progress: Progress) -> Iterator[str]:
    erasure, later = progress.erasure, "Turnpost finishes that by itself, even after a restart."
    if not erasure.is_out_of_games:
        yield "Your erasure has begun, but is not finished. Your id, name and settings are out of every game."
        yield f"Your seats, words, pictures and packs may not all be gone yet, nor old copies on disk. {later}"
        return
    if progress.copies_in_file:
        yield "You are out of every game, and your seats are open. Old copies are not gone from the disk yet,"
        yield f"as something such as a backup is using the database. {later}"
    elif not all(other.is_out_of_games for other in progress.earlier):
        yield "All that was under your account is gone, and your seats are open."
        yield f"An earlier erasure is not finished, though, in case that was yours. {later}"
    elif erasure.packs_kept:
        yield "Your id, name, settings, words and pictures are gone. Your seats are open, and the games can go on."
    else:
        yield "You are forgotten. Your seats are open, and the games can go on."
    if erasure.packs_kept:
        games = plural(erasure.packs_kept, "running game")
        yield f"A pack of yours is not gone yet: {games} cannot do without it. It is erased when play there ends."
    elif not erasure.stored and any(other.packs_kept for other in progress.earlier):
        yield "If you asked before, any pack that a running game needs stays until that game ends."
    if erasure.sent_packs:
        yield "Names and lines that play has copied from your packs stay in those games' records."


COMMANDS = [games, away, reminders, forget]
