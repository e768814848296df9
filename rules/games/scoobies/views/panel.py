"""The top of the `/turn` panel."""

from collections.abc import Iterator

from rules.games.scoobies.actions.move import uses_of
from rules.games.scoobies.actions.research import can_study, research_check
from rules.games.scoobies.content.model import MASTER, TRIBUTE_TO_RISE
from rules.games.scoobies.rules import bonds, checks
from rules.games.scoobies.rules.enemies import costs, evasion, foes
from rules.games.scoobies.rules.enemies.combat import Attack, best_attack, weapons
from rules.games.scoobies.rules.routes import Routes
from rules.games.scoobies.rules.town import board
from rules.games.scoobies.rules.turns import may_go, may_still_move
from rules.games.scoobies.state import Scooby, TownGame
from rules.games.scoobies.views.narrative import harvester
from rules.games.scoobies.views.sheets import conditions_of, whereabouts
from rules.kit import Piece, join, meter, plural, series, text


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
    yield text(
        "{} {}", place.icon, join([text("**{}**", whereabouts(g, place.name)), *uses, *friends], " · ")
    )
    yield text(
        "❤️ {} · {}", meter(scooby.health, len(scooby.bonds)), plural(scooby.tokens, f"{job.token} token")
    )
    if g.round == 1:
        yield "Your bonds are your health."
    elif broken := [bond.tie for bond in scooby.bonds if bond.broken]:
        yield text("💔 Broken bonds: {}", bonds.tally(broken))
    if held := [*(item.name for item in scooby.gear), *scooby.abilities]:
        yield text("🎒 {}", bonds.tally(held))
    if conditions := conditions_of(scooby):
        yield text("🌀 {}", join(conditions))
    warnings = [*_danger(g, scooby), *_action_cost(g, scooby)]
    yield from warnings
    evil_is_due = not g.state.turn and scooby in may_go(g)  # Its three choices need the room.
    if not evil_is_due and (master := g.state.monster(MASTER)):
        yield _goal(best_attack(g, scooby, foes.as_foe(g, master)))
        if not warnings:  # Which also need the room.
            yield _objectives(g, scooby)
    yield text("👉 {}", _next_step(g, scooby))


def _goal(attack: Attack) -> Piece:
    g = attack.g
    if (luke := harvester(g)) and g.state.tribute < TRIBUTE_TO_RISE:
        return text(
            "🎯 **Stop the Harvest** {}: the Master has {} of {} victims.{}",
            *(board.at(g, luke.place), g.state.tribute, TRIBUTE_TO_RISE),
            f" Against him: {attack.odds}." if attack.check.total else "",
        )
    return text("🎯 **Kill the Master.** {}", _prospects(attack))


def _objectives(g: TownGame, scooby: Scooby) -> Piece:
    who = checks.character(g, scooby)
    evil = f" Evil, a win by itself: {who.evil}." if g.option("evil-objectives") == "on" else ""
    return text("🎭 Good objective: {}.{}", who.good, evil)


def _where_to_study(g: TownGame, scooby: Scooby) -> str:
    if not can_study(g, scooby) and not board.is_deserted(g, scooby.place):
        return "Research him here."
    routes = Routes(g, scooby)
    places = [place for place in g.content.good_for["research"] if not board.is_deserted(g, place)]
    if not places:
        return "Every place for research is deserted."
    best = max(places, key=lambda place: (routes.chance_along(routes.to(place)), place == "Library"))
    if blocked_at := routes.blocked_at(routes.to(best)):
        return f"To research him, first fight past the monsters {board.at(g, blocked_at)}."
    return f"Research him {board.at(g, best)}."


def _prospects(attack: Attack) -> str:
    if attack.check.total:
        return f"Today: {attack.odds}."
    g, scooby = attack.g, attack.scooby
    if not research_check(g, scooby, g.content.species[MASTER]).total:
        study = "Research takes a better scholar, or a Clue."
    else:
        study = _where_to_study(g, scooby)
    return f"You have no dice against him yet. {study}{'' if weapons(g, scooby) else ' Equip a weapon too.'}"


def _danger(g: TownGame, scooby: Scooby) -> Iterator[Piece]:
    if threats := evasion.threats(g, scooby):
        rest = evasion.bystanders(g, scooby)
        damage, cost = evasion.damage_from(g, threats), costs.of_targeting(g, scooby, rest)
        if not rest or not evasion.may_evade(scooby):
            way_out = "you cannot evade"
        elif evasion.declines_last_evade(g, scooby):
            way_out = "no last Evade" + (
                f": it would cost {cost} health" if cost else ", by your standing order"
            )
        else:
            way_out = f"last Evade: {evasion.evade_odds(g, scooby)}"
            damage += cost
        harm = f"{damage} damage" + (", enough to kill you," if damage >= scooby.health else "")
        yield text("🚨 **{}**: up to {} as your turn ends ({}).", foes.roster(threats), harm, way_out)
    elif others := foes.foes_at(g, scooby.place):
        yield text("👀 {}: no threat for now.", foes.roster(others))


def _action_cost(g: TownGame, scooby: Scooby) -> Iterator[Piece]:
    if scooby.acted or scooby.finished or not (causes := costs.of_any_action(g, scooby)):
        return
    cost, outcome = sum(causes.values()), ""
    if cost >= scooby.health:
        outcome = ", enough to kill you. Done passes it"
    elif cost + evasion.damage_from(g, evasion.threats(g, scooby)) >= scooby.health:
        outcome = ". With the damage, that could kill you"
    yield text("⚠️ **{}**: an action here costs {} health{}.", series(causes), cost, outcome)


def _next_step(g: TownGame, scooby: Scooby) -> str:
    can_move = may_still_move(g, scooby)
    if g.state.active is scooby:
        if scooby.acted:
            return "Move if you like, or finish with Done." if can_move else "Finish with Done."
        return (
            "Take one action, and move anywhere before or after it." if can_move else "Take one action here."
        )
    if scooby in may_go(g):
        return "First, choose evil's move."
    waiting = (
        "You have had this round's turn." if scooby.finished else "Your turn comes after someone else's."
    )
    return f"{waiting} You may still use your move." if can_move else waiting
