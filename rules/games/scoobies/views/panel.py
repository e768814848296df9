"""The top of the `/turn` panel."""

from collections.abc import Iterator

from rules.games.scoobies.actions.move import uses_of
from rules.games.scoobies.content.model import MASTER
from rules.games.scoobies.rules import bonds, checks
from rules.games.scoobies.rules.enemies import evasion, foes
from rules.games.scoobies.rules.enemies.combat import Attack, best_attack
from rules.games.scoobies.rules.town import board
from rules.games.scoobies.rules.turns import may_go, may_still_move
from rules.games.scoobies.state import Scooby, TownGame
from rules.games.scoobies.views.sheets import bond_lines, conditions_of, gear_lines, whereabouts
from rules.kit import Piece, join, plural, text


def panel(g: TownGame, scooby: Scooby) -> Iterator[Piece]:
    if not scooby.alive:
        if g.question_for(scooby.seat):
            return
        entering = g.state.entering.get(scooby.seat)
        yield text(
            "**{} is dead.**{}", scooby.name, f" You play {entering} from next round." if entering else ""
        )
        return
    place, job = g.content.places[scooby.place], checks.character(g, scooby).job
    uses = [f"good for {', '.join(found)}"] if (found := uses_of(g, scooby, place)) else []
    if board.is_deserted(g, place.name):
        uses = ["deserted"]
    friends = [f"with {friend.name}" for friend in g.state.beside(scooby)]
    yield text("**At** {}", join([whereabouts(g, place.name), *uses, *friends], " · "))
    yield text(
        "**Health** {}, in bonds: {} · {}",
        scooby.health,
        join(bond_lines(scooby)),
        plural(scooby.tokens, f"{job.token} token"),
    )
    if held := [*gear_lines(g, scooby), *filter(None, [bonds.tally(scooby.abilities)])]:
        yield text("**Holding** {}", join(held))
    if conditions := conditions_of(scooby):
        yield text("**Now** {}", join(conditions))
    yield from _danger(g, scooby)
    if master := g.state.monster(MASTER):
        yield text("**Goal** Kill the Master. {}", _prospects(best_attack(g, scooby, foes.as_foe(g, master))))
    yield text("**Next** {}", _next_step(g, scooby))


def _prospects(attack: Attack) -> str:
    if attack.check.total:
        return f"Your attack today would be {attack.odds}."
    return "You have no dice against him yet. Research weakens him, and equip finds weapons: try the Library."


def _danger(g: TownGame, scooby: Scooby) -> Iterator[Piece]:
    if threats := evasion.threats(g, scooby):
        rest = evasion.bystanders(g, scooby)
        way_out = "you cannot evade"
        if rest and evasion.may_evade(scooby):
            way_out = f"last Evade: {checks.describe_odds(evasion.evade_check(g, scooby, rest))}"
        damage = evasion.damage_from(g, threats)
        harm = f"{damage} damage" + (", enough to kill you," if damage >= scooby.health else "")
        yield text("**Danger** {}: up to {} as your turn ends ({}).", foes.roster(threats), harm, way_out)
    elif others := foes.foes_at(g, scooby.place):
        yield text("**Here** {}, no threat for now.", foes.roster(others))


def _next_step(g: TownGame, scooby: Scooby) -> str:
    can_move = may_still_move(g, scooby)
    if g.state.active is scooby:
        if scooby.acted:
            return "Move if you like, or finish with Done." if can_move else "Finish with Done."
        return "Take one action, and move before or after it." if can_move else "Take one action here."
    if scooby in may_go(g):
        return "Evil moves first: draw a card, activate a hood or stall. Then you move and take one action."
    waiting = (
        "You have had this round's turn." if scooby.finished else "Your turn comes after someone else's."
    )
    return f"{waiting} You may still use your move." if can_move else waiting
