"""A death, and the flip that follows it."""

from rules.games.mafia.content import role_of, theme_of
from rules.games.mafia.keys import Chat, EventTopic, Fate
from rules.games.mafia.rules import chats, ending, votes, wording
from rules.games.mafia.state import MafiaMove, phase_number
from rules.kit import Refusal, SeatId, Text, text

_TOLD = {
    Fate.ELIMINATED: (EventTopic.ELIMINATED, "is voted out"),
    Fate.KILLED: (EventTopic.KILLED, "died in the night"),
    Fate.REMOVED: (EventTopic.REMOVED, "is removed from the game"),
}


def _flip(t: MafiaMove, seat: SeatId) -> tuple[Text, str]:
    """What the table is told, and the key of the epitaphs that tell no more than that."""
    player, role = t.state.players[seat], role_of(t, seat)
    if t.option("flip") == "none":
        return text("Their role stays secret."), "unknown"
    player.shown_side = role.side.value
    if t.option("flip") == "side":
        return text("Their side: **{}**.", theme_of(t).sides[role.side]), role.side.value
    return text("{} They were {}.", role.icon, wording.an(wording.identity(t, seat))), player.role


def die(t: MafiaMove, seat: SeatId, fate: Fate) -> None:
    player, (topic, what) = t.state.players[seat], _TOLD[fate]
    player.fate, player.died = fate, phase_number(t)
    flip, shown = _flip(t, seat)
    t.log(
        "**{}** {}. {}",
        t.seat(seat),
        what,
        flip,
        topic=topic,
        subject=seat,
        weight="major",
        beat=t.option("theme"),
        facts={"who": t.seat(seat), "flip": flip},
    )
    epitaphs = theme_of(t).epitaphs[shown]
    turn = t.vary(range(len(epitaphs)), "epitaph") + len(t.state.dead)
    t.narrate("*{}*", epitaphs[turn % len(epitaphs)], topic=EventTopic.EPITAPH, subject=seat)
    if ending.has_won_early(t, seat):
        _congratulate(t, seat)
    chats.welcome(t, Chat.DEAD, [seat])


def _congratulate(t: MafiaMove, seat: SeatId) -> None:
    if t.option("flip") != "role":
        t.tell(seat, "{}", wording.WON_EARLY, topic=EventTopic.ROLE)
        return
    t.log(
        "**{}** wanted this, and wins. The others play on.",
        t.seat(seat),
        topic=EventTopic.JESTER,
        subject=seat,
        outcome="success",
        facts={"who": t.seat(seat)},
    )


def remove(t: MafiaMove, seat: SeatId) -> None:
    """By a GM. Votes and orders by and on the player lapse, and the phase goes on."""
    town = t.state
    if not town.players[seat].alive:
        raise Refusal(f"{t.seat(seat).character} is already dead.")
    votes.lapse(t, seat)
    town.players[seat].target, town.players[seat].ready = "", False
    for other, player in town.players.items():
        if player.target == seat:
            player.target = ""
            t.tell(other, "{}", wording.order_for_tonight(t, other), topic=EventTopic.ORDER)
    if town.kill and seat in (town.kill.by, town.kill.target):
        town.kill = None
        team = [other for other in town.living if other != seat and chats.chat_of(t, other) is Chat.MAFIA]
        t.tell(team, "{}", wording.NO_KILL, topic=EventTopic.ORDER)
    die(t, seat, Fate.REMOVED)
    lapsed = text("{} by and on them lapse.", "Orders" if town.night else "Votes")
    t.log("{}", lapsed, topic=EventTopic.SET_UP, weight="routine", beat="rules", facts={"note": lapsed})
    t.post()
    ending.finish_if_won(t)
