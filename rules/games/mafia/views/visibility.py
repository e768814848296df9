"""What each seat may know."""

from rules.games.mafia.content import ROLES, role_of
from rules.games.mafia.keys import Side
from rules.games.mafia.rules import chats
from rules.games.mafia.rules.abilities import investigates
from rules.games.mafia.state import MafiaGame
from rules.kit import GM, HIDDEN, SeatId


def conceal(g: MafiaGame, viewer: SeatId | None) -> None:
    town, is_closed = g.state, g.option("setup") == "closed"
    if g.ending or viewer == GM:
        return
    if is_closed or g.started:  # The list as it was typed is in the order of a listed deal.
        g.hide_option("roles")
    if is_closed:
        town.cards = []
    own = viewer if viewer in town.players else None
    known = [own, *chats.partners(g, own)] if own else []
    if not (own and town.players[own].alive and role_of(g, own).side is Side.MAFIA):
        town.kill = None
    for seat, player in town.players.items():
        if seat != own or ROLES[player.role].survives:
            player.used = 0
        if seat != own:
            player.target, player.ready, player.reconsidered, player.hunch = "", False, False, 0
        if seat not in known and (player.alive or g.option("flip") != "role"):
            player.role, player.shots = HIDDEN, 0
    town.deeds = [deed for deed in town.deeds if deed.actor == own]
    for deed in town.deeds:
        deed.blocked = deed.blocked and investigates(deed)
