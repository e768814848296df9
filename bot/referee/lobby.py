"""What a lobby shows. Where posts can be kept current, it is one card that each change edits."""

from functools import cache

from bot.referee import keys
from bot.referee.timing import clocks, times
from bot.store.loaded_game import LoadedGame
from bot.store.records import FIRST_ENTRY, WIDE_STRIDE, Entry, Lobby, PersonId, Post
from rules.engine import AnyRuleset, Text, runner, series, text
from rules.engine.names import as_options
from rules.engine.text import as_text

MOST_PICTURED = 4
MOST_OFFERED = 24  # A menu's worth, less the entry for leaving.


def has_one_card(game: LoadedGame) -> bool:
    """Whether a change to the lobby shows on its card, and so needs no post of its own."""
    return game.frontend.capabilities.pins and not (game.current.started or game.over or game.unavailable)


def _unready(game: LoadedGame) -> list[Text]:
    reason = game.ruleset.why_not_ready(game.current) if game.current.seats else ""
    return [as_text(reason)] if reason else []


def players_missing(game: LoadedGame) -> int:
    return max(game.ruleset.players_needed(game.current) - len(game.current.seats), len(_unready(game)))


def lobby_lines(game: LoadedGame) -> list[Text]:
    """In brief, for a panel or to close a post."""
    seated = [text("{}{}", seat, game.bracketed_player(seat.id)) for seat in game.current.seats]
    lines = [text("**Seated** {}", series(seated))] if seated else []
    lines += [*map(as_text, game.ruleset.lobby(game.seen_by(None))), *_unready(game)]
    if missing := players_missing(game):
        return [*lines, text("Needs {} more to start. Join with `/game join`.", missing)]
    return [*lines, text("The GM can begin with `/game start`.")]


@cache
def _pictured(ruleset: AnyRuleset) -> list[str]:
    offered = () if ruleset.players_names else as_options(ruleset.characters(runner.new_game(ruleset)))
    cast = ruleset.story().cast
    return [option.value for option in offered if option.value in cast][:MOST_PICTURED]


def public_options(game: LoadedGame) -> dict[str, str]:
    """A ruleset that is missing cannot say which of its options are private."""
    private = [option.name for option in game.ruleset.options if option.private]
    chosen = (
        {} if game.unavailable and game.meta.entries >= WIDE_STRIDE else game.current.position.setup.options
    )
    return {name: value for name, value in chosen.items() if name not in private}


def summary(game: LoadedGame) -> Lobby:
    ruleset, meta, g = game.ruleset, game.meta, game.current
    scenario = next((option for option in ruleset.scenarios if option.value == g.scenario), None)
    options = public_options(game) | meta.table_options
    shown = Lobby(
        game=ruleset.title,
        title=meta.title,
        blurb=ruleset.blurb,
        how_to_play=list(ruleset.how_to_play),
        pictured=_pictured(ruleset),
        scenario=scenario.name if scenario else "",
        about=scenario.detail if scenario else "",
        options=[f"{name}={value}" for name, value in options.items()],
        has_pack=bool(g.position.setup.pack),
        pace=times.describe(meta.pace),
        gms=list(meta.gms),
        seats=[(seat.character, game.player_beside(seat.id)) for seat in g.seats],
        stage="started" if g.started else "closed" if game.over else "open",
        may_join=not game.over and (ruleset.late_joins or not g.started),
        has_stand_in=ruleset.has_stand_in,
    )
    if shown.stage == "open":
        seen = game.seen_by(None)
        free = () if ruleset.players_names else as_options(ruleset.characters(seen))
        shown.free = [(option.value, option.name, option.detail) for option in free[:MOST_OFFERED]]
        shown.lines, shown.news = [*map(as_text, ruleset.lobby(seen)), *_unready(game)], meta.lobby_news
        shown.missing = players_missing(game)
        shown.invited = [person for person in meta.invited or () if not game.seat_of(person)]
        shown.room = ruleset.max_players - len(g.seats)
        shown.offers = [
            (f"{option.name}={offer.value}", offer.label, offer.why)
            for option in ruleset.options
            if (offer := option.offer) and g.option(option.name) != offer.value
        ]
    return shown


def tell_on_card(game: LoadedGame, note: Entry) -> None:
    """Takes a note that is held out of the next post, if the card can tell it."""
    if has_one_card(game):
        game.meta.held.remove(note.number)
        game.meta.lobby_news = note.events[0].text


def call(game: LoadedGame, people: list[PersonId], reason: Text) -> Post:
    """A message of its own, since an edit of the card notifies nobody."""
    ping = [person for person in people if clocks.end_of_quiet(game, person) is None]
    game.changes.posts.append(post := Post(called=people, ping=ping, reason=reason))
    return post


def call_gm_once_ready(game: LoadedGame) -> None:
    meta = game.meta
    if not has_one_card(game) or meta.lobby_called or game.actor in meta.gms or players_missing(game):
        return
    meta.lobby_called = True
    reason = text("{} has enough players. Start it once everyone is in.", game.title)
    call(game, meta.gms[:1], reason).buttons = "start"


def keep_current(game: LoadedGame) -> None:
    """At the end of every change. The card's last edit is at the start."""
    meta, changes = game.meta, game.changes
    if game.current.started and meta.start_entry not in changes.commits:
        return
    is_new = FIRST_ENTRY in changes.commits
    if is_new or (game.frontend.capabilities.pins and not game.unavailable):
        card = Post([FIRST_ENTRY], keys=keys.first_seals(game), buttons="lobby", lobby=summary(game))
        if is_new:
            changes.posts.insert(0, card)
        elif changes.entries:
            changes.lobby = card
    if game.current.started:
        meta.lobby_news = None
