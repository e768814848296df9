"""Whose turn it is, what follows each step, and how turns and rounds close."""

from collections.abc import Collection, Iterator

from rules.games.scoobies.keys import Figure
from rules.games.scoobies.rules import party
from rules.games.scoobies.rules.ending import end_if_overrun
from rules.games.scoobies.rules.enemies.evasion import engaged, face_monsters
from rules.games.scoobies.rules.enemies.foes import hostiles_at
from rules.games.scoobies.rules.enemies.hooks import in_play
from rules.games.scoobies.rules.town.board import human_count, vampire_count
from rules.games.scoobies.state import Scooby, TownGame, TownMove
from rules.kit import Piece, SeatId, join, plural, text


def may_go(g: TownGame) -> list[Scooby]:
    """Anyone who has not gone this round, by seat, but not twice running if another can."""
    if active := g.state.active:
        return [active]
    due = {scooby.seat: scooby for scooby in g.state.scoobies if scooby.alive and not scooby.finished}
    left = [due[seat.id] for seat in g.seats if seat.id in due]
    return [scooby for scooby in left if scooby.name != g.state.last_turn] or left


def aftermath(t: TownMove) -> None:
    """What follows every step: deaths, thresholds, then new meetings."""
    party.remove_the_dead(t)
    for hooks, monster in in_play(t):
        hooks.react(t, monster)
    for hooks, monster in in_play(t):
        hooks.meet(t, monster)
    for scooby in t.state.scoobies:
        # Being seen lasts until the scooby's own turn ends, unless all who saw them go first.
        if scooby.spotted and not hostiles_at(t, scooby.place):
            scooby.spotted = False


def spend_action(t: TownMove, scooby: Scooby, targets: Collection[str] = ()) -> None:
    """Closes an action that was aimed at these kinds of monster, and takes its costs."""
    scooby.acted = True
    for hooks, monster in in_play(t):
        if scooby.has_health:
            hooks.after_action(t, monster, scooby, targeted=monster.kind in targets)


def announce(t: TownMove, seat: SeatId) -> None:
    """Posts a free move at once, unless it belongs in the post of a turn."""
    if not t.state.turn and all(scooby.seat != seat for scooby in may_go(t)):
        t.post()


def may_still_move(g: TownGame, scooby: Scooby) -> bool:
    return not (scooby.moved or scooby.held or engaged(g, scooby))


def settle(t: TownMove) -> None:
    aftermath(t)
    end_if_overrun(t)
    active = t.state.active
    if active and _is_spent(t, active):
        end_turn(t, active)
    if not may_go(t) and not t.questions:
        _end_round(t)


def _is_spent(g: TownGame, scooby: Scooby) -> bool:
    if not scooby.alive or scooby.held == "hypnotized":
        return True
    # Free orders, such as handing over gear, may still follow in a /do line.
    return scooby.acted and not may_still_move(g, scooby) and not g.has_more_orders(scooby.seat)


def end_turn(t: TownMove, scooby: Scooby) -> None:
    if scooby.alive:
        face_monsters(t, scooby)
        aftermath(t)
    scooby.finished, scooby.spotted, scooby.evaded = True, False, {}
    party.send_nests_home(t, scooby)
    t.state.turn = None
    t.end_turn(scooby.seat)


def _end_round(t: TownMove) -> None:
    town = t.state
    for scooby in town.living:
        scooby.moved = scooby.acted = scooby.finished = False
        scooby.entanglement = {name: p for name, p in scooby.entanglement.items() if p.round == t.round}
    if town.odd_training and town.odd_training.round < t.round:
        town.odd_training = None
    t.next_round(*_summary(t))
    t.post()
    begin_round(t)


def begin_round(t: TownMove) -> None:
    party.bring_in(t)
    t.state.round_began = _town_figures(t) | {scooby.name: scooby.health for scooby in t.state.living}
    aftermath(t)


def _town_figures(g: TownGame) -> dict[str, int]:
    return {
        Figure.HUMANS.value: human_count(g),
        Figure.VAMPIRES.value: vampire_count(g),
        Figure.TRIBUTE.value: g.state.tribute,
    }


def _summary(g: TownGame) -> Iterator[Piece]:
    began, now = g.state.round_began, _town_figures(g)
    change = {key: figure - began.get(key, figure) for key, figure in now.items()}
    lost, risen, fed = -change[Figure.HUMANS], change[Figure.VAMPIRES], change[Figure.TRIBUTE]
    people = f"{'lost' if lost > 0 else 'got back'} {plural(abs(lost), 'person', 'people')}"
    yield text("🪦 Sunnydale **{}**: {} alive.", people if lost else "lost nobody", now[Figure.HUMANS])
    trend = f"{'up' if risen > 0 else 'down'} {abs(risen)}" if risen else "steady"
    yield text("🧛 Vampires are **{}**, at {}.", trend, now[Figure.VAMPIRES])
    if fed > 0:
        yield text("🩸 The Master was fed **{}**.", plural(fed, "victim"))

    def health(scooby: Scooby) -> str:
        had = began[scooby.name]
        if not scooby.alive:
            return f"{scooby.name} died"
        return f"{scooby.name} {had}" + (f" → {scooby.health}" if scooby.health != had else "")

    yield text("❤️ **Health** {}", join((health(s) for s in g.state.scoobies if s.name in began), " · "))
