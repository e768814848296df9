"""Who plays which pawns. One seat is Evil, and the others share Good."""

from rules.games.buffy.content.basics import EVIL, GOOD, Side
from rules.games.buffy.content.characters import HEROES
from rules.games.buffy.hooks import BuffyGame, BuffyMove, scenario_of
from rules.games.buffy.rules import pawns
from rules.games.buffy.state import Pawn
from rules.kit import Option, SeatId, UserText

# How the heroes are shared out, by the number of Good players.
_TEAMS = {
    1: (("Buffy", "Willow", "Xander", "Oz"),),
    2: (("Buffy", "Willow"), ("Xander", "Oz")),
    3: (("Buffy",), ("Xander", "Willow"), ("Oz",)),
    4: (("Buffy",), ("Xander",), ("Oz",), ("Willow",)),
}
_PITCHES = {
    "Xander": "Good: brings twice as many friends to a fight",
    "Oz": "Good: a werewolf when the moon is full",
    "Willow": "Good: frail, and the best at spells",
    "Buffy": "Good: the toughest, and the best in a fight",
}


def free_characters(g: BuffyGame) -> list[Option]:
    taken = [str(seat.character) for seat in g.seats]
    free = [] if EVIL in taken else [Option(EVIL, note="the Villain and all the servants")]
    if len(seats_of(g, GOOD)) == len(HEROES):
        return free
    heroes = [Option(hero, note=note) for hero, note in _PITCHES.items() if hero not in taken]
    if GOOD in taken:
        heroes[0].aliases = (GOOD,)
        return free + heroes
    return [*free, Option(GOOD, note="the heroes that nobody else takes"), *heroes]


def seats_of(g: BuffyGame, side: Side) -> list[SeatId]:
    return [seat.id for seat in g.seats if seat.side == side]


def side_of(g: BuffyGame, viewer: SeatId | None) -> Side | None:
    side = next((seat.side for seat in g.seats if seat.id == viewer), None)
    return EVIL if side == EVIL else GOOD if side == GOOD else None


def seat_of(g: BuffyGame, pawn: Pawn) -> SeatId:
    if pawn.side == GOOD and pawn.id in g.state.players:
        return g.state.players[pawn.id]
    return seats_of(g, pawn.side)[0]


def deciding_seat(g: BuffyGame, side: Side) -> SeatId:
    """Who decides for a whole side: for Good, Buffy's player while she stands."""
    team = g.state.living(side)
    leader = next((pawn for pawn in team if pawn.id == "Buffy"), team[0] if team else None)
    return seat_of(g, leader) if leader else seats_of(g, side)[0]


def assign_player(t: BuffyMove, pawn: Pawn) -> None:
    """A newcomer to Good goes to the player with the least to do."""
    players = t.state.players
    if pawn.side == GOOD and pawn.id not in players:
        busy = [players.get(ally.id) for ally in t.state.living(GOOD)]
        players[pawn.id] = min(seats_of(t, GOOD), key=busy.count)


def share_out(t: BuffyMove) -> None:
    good = [seat for seat in t.seats if seat.side == GOOD]
    teams = _TEAMS[len(good)]
    owners = {str(seat.character): seat.id for seat in good if seat.character in HEROES}
    for seat in good:
        if seat.character == GOOD:
            unclaimed = [team[0] for team in teams if not any(hero in owners for hero in team)]
            owners[unclaimed[0]] = seat.id
    for team in teams:
        for hero in team:
            mates = [owners[mate] for mate in team if mate in owners]
            idlest = min(seats_of(t, GOOD), key=list(owners.values()).count)
            owners.setdefault(hero, mates[0] if len(mates) == 1 else idlest)
    instead = dict(scenario_of(t).substitutes)
    t.state.players = {instead.get(hero, hero): seat for hero, seat in owners.items()}
    for seat in good if len(good) > 1 else ():
        own = [pawn_id for pawn_id, player in t.state.players.items() if player == seat.id]
        seat.character = UserText.builtin(" & ".join(own))
    for pawn in pawns.in_sequence(t, t.state.living(GOOD)):
        assign_player(t, pawn)
