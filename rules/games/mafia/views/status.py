"""The status block, the sheets, and the lines that close a post."""

from collections.abc import Iterator

from rules.games.mafia.content import ROLES, theme_of
from rules.games.mafia.keys import NOBODY, Fate
from rules.games.mafia.rules import ending, setup, votes, wording
from rules.games.mafia.rules.abilities import ability_of, investigates
from rules.games.mafia.state import MafiaGame, phase_name, phase_number
from rules.games.mafia.views import count
from rules.kit import GM, HIDDEN, Piece, SeatId, Sheet, Text, join, text

_FATES = {Fate.ELIMINATED: "voted out", Fate.KILLED: "died", Fate.REMOVED: "removed"}


def headline(g: MafiaGame) -> Text:
    now, icon = phase_name(phase_number(g)), "🌙" if g.state.night else "☀️"
    return text("{} **{}** · {} of {} alive", icon, now, len(g.state.living), len(g.seats))


def _news(g: MafiaGame) -> Piece:
    """How the last phase ended. A ping is all that some players will read of it."""
    last, players = phase_number(g) - 1, g.state.players
    gone = [
        seat for seat in g.state.dead if players[seat].died == last and players[seat].fate is not Fate.REMOVED
    ]
    what = "was voted out" if g.state.night else "died in the night"
    return text("{} {}. ", wording.names(g, gone) if gone else "Nobody", what) if last else ""


def threat(g: MafiaGame) -> Text | None:
    town = g.state
    if g.ending:
        return None
    if ending.quiet_phases(g) == ending.QUIET_PHASES:
        return text("Unless someone dies {}, the game is a draw.", "tonight" if town.night else "today")
    if town.night:
        return text("{}The living give any order in secret, then say that they are ready.", _news(g))
    near = next((target for target in votes.ranked(town) if votes.would_hammer(town, target)), None)
    ends = (
        text("One more vote for {} ends the day.", wording.name(g, near)) if near else count.to_end_the_day(g)
    )
    leader = text(" {}", count.at_the_deadline(g)) if votes.doomed(g) else ""
    return text("{}{}{}", _news(g), ends, leader)


def fate(g: MafiaGame, seat: SeatId) -> str:
    player = g.state.players[seat]
    return "alive" if player.alive else f"{_FATES[player.fate]} {phase_name(player.died)}"


def graveyard(g: MafiaGame) -> list[Text]:
    return [
        text(
            "🪦 **{}** {}", g.seat(seat), ", ".join(filter(None, [wording.identity(g, seat), fate(g, seat)]))
        )
        for seat in g.state.dead
    ]


def _tonight(g: MafiaGame) -> Iterator[Text]:
    """Every order, for a GM with no seat."""
    town = g.state
    for seat in town.living:
        if (ability := ability_of(g, seat)) and (target := town.players[seat].target):
            yield text("🌙 **{}** is to {} {}.", g.seat(seat), ability.verb, g.seat(target))
    if town.kill:
        yield text("🗡️ The kill: **{}** goes after {}.", g.seat(town.kill.by), g.seat(town.kill.target))
    yield text("**Not ready** {}", wording.names(g, [s for s in town.living if not town.players[s].ready]))


def overview(g: MafiaGame, viewer: SeatId | None) -> list[Text]:
    living = text("**Alive** {}", join(map(g.seat, g.state.living)) if g.state.living else NOBODY)
    lines = [living, *graveyard(g), *([] if g.state.night or g.ending else count.wagons(g))]
    if viewer == GM and not g.ending:
        lines += [wording.the_deal(g), *(_tonight(g) if g.state.night else ())]
    return lines


def set_up_sheet(g: MafiaGame) -> Sheet:
    theme = theme_of(g)
    roles = [
        {"icon": ROLES[role].icon, "name": theme.roles[role], "side": theme.sides[ROLES[role].side]}
        | {"does": theme.say(ROLES[role].does)}
        for role in dict.fromkeys(card.role for card in g.state.cards)
    ]
    fields = {"roles": roles, "lines": [f"{rule}." for rule in setup.house_rules(g)]}
    return Sheet("The set-up", fields, summary=setup.roles_in_play(g), face="Town")


def findings(g: MafiaGame, seat: SeatId) -> list[Text]:
    return [wording.finding(g, deed) for deed in g.state.deeds if deed.actor == seat and investigates(deed)]


def player_sheet(g: MafiaGame, seat: SeatId, viewer: SeatId | None) -> Sheet:
    if seat == viewer and g.state.players[seat].role != HIDDEN:
        known = wording.role_lines(g, seat)
    else:
        known = [text("Role: {}", wording.identity(g, seat) or "unknown")]
    lines = [*known, *findings(g, seat), text("🗳️ {}", count.history_of(g, seat))]
    return Sheet(g.seat(seat).character, {"roles": [], "lines": lines}, seat, fate(g, seat))
