"""The campaign's last moves. They are legal whatever the dice say, so any copy of the game can play them."""

from tests.load.campaign.cast import FOES, GM, HEROES, NAMES


def lines(rounds):
    foes = [f"Foe {number}" for number in range(1, FOES + 1)]
    rows = {name: row for row, name in enumerate([*NAMES, *foes], 2)}
    party = ", ".join(NAMES)
    yield GM, f"/table sheet set change:Hp 9000/9000, Gold 9000 who:{party}"
    yield GM, f"/table npc add name:Foe x{FOES} from:orc sheet:Hp 9000"
    yield GM, "/table grid new size:20x15"
    yield from ((GM, f"/table move to:B{row} who:{name}") for name, row in rows.items())
    yield GM, f"/table order start kind:fixed who:{', '.join(rows)}"
    for number in range(rounds):
        for user, (name, weapon, _) in HEROES.items():
            yield user, "/turn"
            yield user, f"/table move to:{'CD'[number % 2]}{rows[name]}"
            yield user, f"/table use action:{weapon} targets:Foe {user}"
            yield user, f"/done say:{name} presses on for the {number}th time."
        yield GM, f"/table use action:Attack targets:{party} who:{', '.join(foes)}"
        yield GM, "/done"
        yield GM, f"/say text:Round {number} is over."
        yield 1, "/roll dice:1d20+@Perception"
        yield 1, "/table give item:1 gp to:Tor"
