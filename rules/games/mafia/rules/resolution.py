"""Natural Action Resolution. It reads the orders in seat order, so when they were sent changes nothing."""

from rules.games.mafia.content import role_of
from rules.games.mafia.rules.abilities import ABILITIES, TEAM_KILL, Night, Stage, ability_of
from rules.games.mafia.state import Deed, MafiaGame
from rules.kit import SeatId


def _stage(deed: Deed) -> Stage:
    return ABILITIES[deed.ability].stage


def _take_orders(g: MafiaGame) -> list[Deed]:
    deeds, kill = [], g.state.kill
    for seat, player in g.state.players.items():
        if player.target and ability_of(g, seat):
            deeds.append(Deed(g.round, seat, role_of(g, seat).ability, player.target))
            player.used += 1
        if kill and kill.by == seat:
            deeds.append(Deed(g.round, seat, TEAM_KILL, kill.target))
        player.target, player.ready = "", False
    g.state.kill = None
    return deeds


def _settle_together(night: Night, deeds: list[Deed]) -> None:
    """None of these stops another of them."""
    for deed in deeds:
        deed.blocked = deed.actor in night.blocked
    for deed in deeds:
        if not deed.blocked:
            ABILITIES[deed.ability].resolve(night, deed)


def _settle_blocks(night: Night) -> None:
    unsettled = [deed for deed in night.deeds if _stage(deed) <= Stage.JAIL]
    while unsettled:
        threatened = {deed.target for deed in unsettled} - night.blocked
        certain = [deed for deed in unsettled if deed.actor not in threatened]
        # With none certain, only loops are left.
        first = min(map(_stage, unsettled))
        batch = certain or [deed for deed in unsettled if _stage(deed) is first]
        _settle_together(night, batch)
        unsettled = [deed for deed in unsettled if deed not in batch]


def resolve(g: MafiaGame) -> tuple[list[Deed], list[SeatId]]:
    """Uses up tonight's orders. It gives what came of each, and who dies, in seat order."""
    night = Night(g, _take_orders(g))
    _settle_blocks(night)
    for stage in (Stage.PROTECT, Stage.KILL, Stage.INVESTIGATE):
        _settle_together(night, [deed for deed in night.deeds if _stage(deed) is stage])
    return night.deeds, [seat for seat in g.state.players if seat in night.dying]
