"""What the shared suites need to know of Mafia."""

from rules.games.mafia.content import ROLES
from rules.games.mafia.keys import Side
from rules.games.mafia.rules import role_list
from rules.games.mafia.rules.abilities import investigates
from rules.games.mafia.state import Deed, Kill
from rules.kit import GM

SETUPS = [
    {"players": 5},
    {
        "players": 6,
        "has_gm": True,
        "options": {
            "roles": "Tracker + Mason x2 + Rolecop",
            "setup": "closed",
            "flip": "side",
            "theme": "werewolf",
        },
    },
]
UNTOLD_TOPICS = ("role", "order", "finding", "epitaph")


def _deal_again(g, hidden, own, rng):
    """An open set-up's unseen roles change hands. In a closed one they may be any others."""
    town, players = g.state, [g.state.players[seat] for seat in hidden]
    cards = [player.card for player in players]
    for at, player in enumerate(players):
        is_possible = [
            other
            for other in range(at, len(cards))
            if player.shown_side in ("", ROLES[cards[other].role].side) and not players[other].shown_side
        ]
        other = rng.choice(is_possible or [at])
        cards[at], cards[other] = cards[other], cards[at]
    for player, card in zip(players, cards, strict=True):
        player.role, player.shots = card.role, card.shots
        if g.option("setup") == "closed" and ROLES[card.role].side is Side.TOWN:
            chat = own and ROLES[own.role].chat
            town_roles = [key for key, role in ROLES.items() if role.side is Side.TOWN]
            player.role = rng.choice([key for key in town_roles if not chat or ROLES[key].chat != chat])
    town.cards = role_list.published([player.card for player in town.players.values()])
    g.position.setup.options["roles"] = role_list.write([player.card for player in town.players.values()])


def scramble(g, viewer, rng):
    town = g.state
    if g.ending or not g.started or viewer == GM:
        return
    own = town.players.get(viewer)
    chat = own and ROLES[own.role].chat
    others = [seat for seat in town.players if seat != viewer]
    hidden = [
        seat
        for seat in others
        if (town.players[seat].alive or g.option("flip") != "role")
        and not (chat and ROLES[town.players[seat].role].chat == chat)
    ]
    _deal_again(g, hidden, own, rng)

    others_alive = [seat for seat in town.living if seat != viewer]

    def victim(seat):
        return rng.choice([each for each in town.living if each != seat])

    for seat in others:
        player = town.players[seat]
        player.hunch, player.used = rng.randrange(1000), rng.randrange(2)
        player.reconsidered = bool(rng.randrange(2))
        acts = town.night and player.alive
        player.target = victim(seat) if acts and ROLES[player.role].ability and rng.randrange(3) else ""
        player.ready = (
            acts and seat != others_alive[0] and bool(rng.randrange(2))
        )  # Never all, or it is dawn.
    if own and ROLES[own.role].survives:
        own.used = rng.randrange(2)
    if town.night and not (own and own.alive and ROLES[own.role].side is Side.MAFIA):
        mafia = [seat for seat in town.living if ROLES[town.players[seat].role].side is Side.MAFIA]
        town.kill = Kill(by := rng.choice(mafia), victim(by)) if mafia and rng.randrange(3) else None
    town.deeds = [deed for deed in town.deeds if deed.actor == viewer]
    for deed in town.deeds:
        deed.blocked = deed.blocked if investigates(deed) else bool(rng.randrange(2))
    town.deeds += [
        Deed(night, rng.choice(others), "protect", rng.choice(others)) for night in range(1, g.round)
    ]
