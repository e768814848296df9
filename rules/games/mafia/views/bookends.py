"""The opening, and the ending with every role and night."""

from rules.games.mafia.content import ROLES, Tale, role_of, theme_of
from rules.games.mafia.keys import Result
from rules.games.mafia.rules import wording
from rules.games.mafia.rules.abilities import ABILITIES, investigates
from rules.games.mafia.state import Deed, MafiaGame
from rules.games.mafia.views import status
from rules.kit import Passage, SeatId, Text, join, passage, text


def _told(tale: Tale) -> Passage:
    return passage(tale.title, *tale.lines, face=tale.face)


def opening(g: MafiaGame) -> Passage:
    return _told(theme_of(g).opening)


def goal(g: MafiaGame) -> Text:
    return text("{}", theme_of(g).say("Vote out the killers before {mafia} are half of the living."))


def finale(g: MafiaGame) -> Passage | None:
    return _told(theme_of(g).endings[Result(g.ending.outcome)]) if g.ending else None


def why_won(g: MafiaGame, seat: SeatId) -> Text:
    title = theme_of(g).title(g.state.players[seat].card)
    return text("{} {}, {}", role_of(g, seat).icon, title, status.fate(g, seat))


def _deed(g: MafiaGame, deed: Deed) -> Text:
    ability, actor, target = ABILITIES[deed.ability], g.seat(deed.actor), g.seat(deed.target)
    if deed.blocked:
        return text("{} tried to {} {}, but was blocked", actor, ability.verb, target)
    if not investigates(deed):
        return text("{} {} {}", actor, ability.past, target)
    learnt = wording.reading(g, deed) if deed.finding else text("saw {}", wording.names(g, deed.seen))
    return text("{} {} {} ({})", actor, ability.past, target, learnt)


def _night(g: MafiaGame, night: int) -> Text:
    deeds = sorted(
        (deed for deed in g.state.deeds if deed.night == night), key=lambda d: ABILITIES[d.ability].stage
    )
    dead = [seat for seat in g.state.dead if g.state.players[seat].died == 2 * night]
    told = join((_deed(g, deed) for deed in deeds), "; ") if deeds else "Nobody stirred"
    return text("🌙 **Night {}** {}. Dead by dawn: {}.", night, told, wording.names(g, dead))


def _nights_played(g: MafiaGame) -> int:
    """A game that a GM ends by night leaves that one unplayed. A dawn with no deeds can only end it in a draw."""
    dawned = any(deed.night == g.round for deed in g.state.deeds) or (
        g.ending is not None and g.ending.outcome == Result.DRAW
    )
    return g.round - 1 + (g.state.night and dawned)


def standings(g: MafiaGame) -> list[Text]:
    winners = g.ending.winners if g.ending else []
    others = sorted(
        (seat for seat in g.state.players if seat not in winners),
        key=lambda seat: list(ROLES).index(g.state.players[seat].role),
    )
    nights = range(1, _nights_played(g) + 1)
    return [
        *(text("**{}** {}", g.seat(seat), why_won(g, seat)) for seat in others),
        *(_night(g, n) for n in nights),
    ]
