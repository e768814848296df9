"""What the panel offers a seat. It is nothing at a table whose sheets have no actions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from rules.games.open_table.battle_map import measuring
from rules.games.open_table.combat import approval, reactions
from rules.games.open_table.combat.resolving import plans
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.rules.sheet import sheet_actions
from rules.games.open_table.state import TabletopGame
from rules.games.open_table.views.suggestions import alone, fighters, together
from rules.games.open_table.views.suggestions.fighters import Fighter
from rules.kit import Option, Plan, SeatId, order

MOST = 3


def ready_turns(g: TabletopGame, seat: SeatId) -> list[Plan]:
    if question := g.question_for(seat):
        is_ruling = isinstance(question.ask, approval.Approval)
        return [_ruling(option) for option in question.ask.options(g, seat)] if is_ruling else []
    found: dict[str, Plan] = {}
    for plan in chain(islice(_reactions(g, seat), MOST - 1), _turns(g, seat)):
        found.setdefault(repr(plan.orders), plan)
        if len(found) == MOST:
            break
    return list(found.values())


def shortcuts(g: TabletopGame, seat: SeatId) -> list[str]:
    sheets = fighters.up(g, seat) or [g.state.sheet(seat)]
    if not any(sheet_actions.of(sheet.fields) for sheet in sheets):
        return []
    return ["use", "move"] if any(measuring.is_on_map(g, sheet) for sheet in sheets) else ["use"]


def _ruling(option: Option) -> Plan:
    icon = "🚫" if option.value == approval.REJECT else "✅"
    plan = alone.plan([order("choose", option=option.value)], icon, option.value, f"{option.detail}.")
    return replace(plan, ends_turn=False)


def _reactions(g: TabletopGame, seat: SeatId) -> Iterator[Plan]:
    for sheet, name in reactions.open_to(g, seat):
        line = lines.of(g, seat, sheet)[name.casefold()]
        does = "Turns the hit into a miss" if line.action.ac_bonus else "Softens the hit"
        whose = "" if sheet.id == seat else f" for {sheet.name}"
        orders = [fighters.use([Fighter(g, seat, sheet)], name, [])]
        plan = alone.plan(
            orders, "⚡", f"React with {name}{whose}", f"{does}: {alone.what_it_does(line)} It uses no turn."
        )
        yield replace(plan, ends_turn=False)


def _turns(g: TabletopGame, seat: SeatId) -> Iterator[Plan]:
    up = [Fighter(g, seat, sheet) for sheet in fighters.up(g, seat)]
    up = [fighter for fighter in up if sheet_actions.of(fighter.sheet.fields)]
    waiting = sorted((each for each in up if each.actions_left), key=lambda each: each.sheet.is_npc)
    if not up:
        return
    if not waiting:
        why = plans.why_unable(g, up[0].sheet)
        yield _done(why or "No action is left.")
        yield from alone.turns(up[0]) if not (up[1:] or why) else ()
        return
    if waiting[1:] and waiting[0].sheet.is_npc:
        found = together.turns(waiting)
    else:
        found = (_among(plan, waiting) for plan in alone.turns(waiting[0]))
    yield next(found, None) or _done("There is no attack to suggest.")
    yield from found


def _done(why: str) -> Plan:
    plan = alone.plan([order("done")], "✅", "End your turn", why)
    return replace(plan, ends_turn=False)  # Its own order does.


def _among(plan: Plan, waiting: list[Fighter]) -> Plan:
    """Ending a hero's turn would end their companions' too, so it goes on, and they are suggested next."""
    said, first = plan.describe(), waiting[0].sheet
    if first.is_npc:
        said = replace(said, title=f"{first.name}: {said.title}")
    elif waiting[1:] and plan.ends_turn:
        said = replace(said, purpose=f"{said.purpose} Then you play {waiting[1].sheet.name}.")
    return replace(plan, ends_turn=plan.ends_turn and not waiting[1:], describe=lambda: said)
