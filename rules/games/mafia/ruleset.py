"""The ruleset, which hands each hook to a module below."""

from collections.abc import Iterable, Mapping, Sequence

from rules.games.mafia import settings
from rules.games.mafia.actions import day, night
from rules.games.mafia.ai import policy
from rules.games.mafia.content import PACKAGE
from rules.games.mafia.keys import DrawKey, EventTopic
from rules.games.mafia.rules import chats, deaths, ending, phases, role_list, setup, validation, votes
from rules.games.mafia.state import MafiaGame, MafiaMove, Town, phase_name, phase_number
from rules.games.mafia.views import bookends, count, panel, picture, status, topics, visibility
from rules.kit import (
    LiveCard,
    Order,
    Passage,
    Phase,
    Picture,
    Piece,
    Room,
    Ruleset,
    Seat,
    SeatId,
    Sheet,
    Story,
    Stream,
    Text,
    Topic,
    load_story,
    show_card,
    text,
)

_STORY = ("data/story_cast.toml", "data/story_day.toml", "data/story_night.toml")
_HOURS = {"day": 48, "night": 24}


class Mafia(Ruleset[Town, None]):
    name = "mafia"
    title = "Mafia"
    blurb = "5 to 24 players hunt the killers among them, by argument and vote. It needs no host"
    credit = (
        "Mafia is a folk game, devised by Dimitry Davidoff in 1986. This unofficial version follows "
        "the usual forum conventions. Its presets, and the rules marked so in /rules, are house choices."
    )
    how_to_play = (
        "You get a secret role. A few players are killers who know each other; the rest know nothing.",
        "By day, talk here and vote someone out. More than half of the votes ends the day.",
        "By night, the killers strike and other roles act in secret. Everyone taps Ready.",
    )
    sample_orders = "act Baker; ready"
    min_players = role_list.MIN_PLAYERS
    max_players = role_list.MAX_PLAYERS
    own_names = True
    players_names = True
    options = settings.OPTIONS
    phase_hours: Mapping[str, float] = _HOURS
    actions = (
        day.vote,
        day.unvote,
        show_card("count", "Show the vote count"),
        night.act,
        night.kill,
        night.ready,
        night.team,
    )
    state_type = Town
    draw_keys = DrawKey
    event_topics = EventTopic

    def builtin_content(self) -> None:
        return None

    def new_state(self) -> Town:
        return Town()

    def characters(self, g: MafiaGame) -> list[str]:
        taken = {seat.character.casefold() for seat in g.seats}
        return [name for name in load_story(PACKAGE, _STORY[0]).cast if name.casefold() not in taken]

    def on_join(self, t: MafiaMove, seat: Seat) -> None:
        setup.check_name(seat)

    def lobby(self, g: MafiaGame) -> Sequence[Piece]:
        return setup.lobby(g)

    def start(self, t: MafiaMove) -> None:
        setup.start(t)

    def turn_of(self, g: MafiaGame) -> Sequence[SeatId]:
        """Those who have no vote, if any, and else all the living, as all night."""
        return votes.not_voting(g.state) or g.state.living

    def acting_for(self, g: MafiaGame, seat: SeatId) -> str:
        return seat

    def phase(self, g: MafiaGame) -> Phase:
        name = phase_name(phase_number(g))
        if g.state.night:
            return Phase(name, "night", secret=True, is_over=phases.everyone_is_ready(g))
        return Phase(name, "day", idle=votes.not_voting(g.state))

    def end_phase(self, t: MafiaMove) -> None:
        phases.end_phase(t)

    def settle(self, t: MafiaMove) -> None:
        ending.finish_if_won(t)

    def remove(self, t: MafiaMove, seat: SeatId) -> None:
        deaths.remove(t, seat)

    def wants_to_move(self, g: MafiaGame, seat: SeatId) -> bool:
        return policy.wants_to_move(g, seat)

    def default_move(self, g: MafiaGame, seat: SeatId) -> Order:
        return policy.abstain(g, seat)

    def sensible(self, g: MafiaGame, seat: SeatId, luck: Stream) -> Order:
        return policy.sensible(g, seat)

    def random_move(self, g: MafiaGame, seat: SeatId, luck: Stream) -> Order:
        return policy.at_random(g, seat, luck)

    def remark(self, g: MafiaGame, seat: SeatId, move: Order, luck: Stream) -> str:
        return policy.remark(g, seat, move)

    def rooms(self, g: MafiaGame) -> Sequence[Room]:
        return chats.rooms(g)

    def why_silent(self, g: MafiaGame, seat: SeatId, *, whisper: bool) -> str | None:
        return chats.why_silent(g, seat, whisper=whisper)

    def hides_moves(self, g: MafiaGame) -> bool:
        """By day too, since a team may talk then."""
        return True

    def problems(self, g: MafiaGame) -> Iterable[str]:
        return validation.problems(g)

    def conceal(self, g: MafiaGame, viewer: SeatId | None) -> None:
        visibility.conceal(g, viewer)

    def headline(self, g: MafiaGame) -> Text:
        return status.headline(g)

    def overview(self, g: MafiaGame, viewer: SeatId | None) -> Sequence[Piece]:
        return status.overview(g, viewer)

    def live_card(self, g: MafiaGame) -> LiveCard | None:
        if g.state.night or g.ending:
            return None
        return LiveCard(text("🗳️ Vote count · Day {}", g.round), count.lines(g), count.history(g), "vote")

    def sheets(self, g: MafiaGame, viewer: SeatId | None) -> Sequence[Sheet]:
        return [status.set_up_sheet(g)]

    def full_sheets(self, g: MafiaGame, viewer: SeatId | None) -> Sequence[Sheet]:
        return [*(status.player_sheet(g, seat.id, viewer) for seat in g.seats), status.set_up_sheet(g)]

    def turn_sequence(self, g: MafiaGame) -> Sequence[tuple[Piece, SeatId | None]]:
        return ()

    def panel(self, g: MafiaGame, seat: SeatId) -> Sequence[Piece]:
        return panel.panel(g, seat)

    def picture(self, g: MafiaGame, viewer: SeatId | None) -> Picture:
        return picture.picture(g, self.story())

    def topics(self, content: None) -> Sequence[Topic]:
        return topics.topics()

    def story(self) -> Story:
        return load_story(PACKAGE, *_STORY)

    def opening(self, g: MafiaGame) -> Passage:
        return bookends.opening(g)

    def goal(self, g: MafiaGame) -> Text:
        return bookends.goal(g)

    def threat(self, g: MafiaGame) -> Text | None:
        return status.threat(g)

    def finale(self, g: MafiaGame) -> Passage | None:
        return bookends.finale(g)

    def why_won(self, g: MafiaGame, seat: SeatId) -> Piece:
        return bookends.why_won(g, seat)

    def standings(self, g: MafiaGame) -> Sequence[Piece]:
        return bookends.standings(g)
