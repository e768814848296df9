"""`/table use`: an action of a sheet, from its rolls to its results."""

from collections.abc import Sequence

from rules.games.open_table.battle_map import measuring
from rules.games.open_table.combat import approval, choices, reactions, rounds
from rules.games.open_table.combat.commands import action_names, aiming, options
from rules.games.open_table.combat.commands.aiming import Pointless
from rules.games.open_table.combat.resolving import dice, plans, telling, turn
from rules.games.open_table.combat.resolving.checks import Asked
from rules.games.open_table.combat.resolving.deeds import Run
from rules.games.open_table.combat.resolving.plans import Plan
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.keys import DrawKey
from rules.games.open_table.rules.cast import people
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.upkeep import health
from rules.kit import Args, Forecast, Refusal, SeatId, UserText, action, text

EDGES = {"": 0, "adv": 1, "dis": -1}
MOST_IN_BONUS = 30  # Steps of the budget.


def _forecast(g: TabletopGame, seat: SeatId, args: Args) -> Forecast:
    acting = [each for each in action_names.chosen(g, seat, args) if not plans.why_unable(g, each[0])]
    if not acting:
        return Forecast()
    (user, held, line), named = acting[0], args.get("targets", ())
    who = f"{people.names(sheet for sheet, _, _ in acting)} will act." if not user.is_player else ""
    if not named:
        is_unaimed = lines.is_harmful(line.action) and not aiming.obvious(g, seat, user, line)
        return Forecast(f"{who} Pick a target, or it is rolled at nobody.".strip() if is_unaimed else who)
    known = people.targets(people.in_sight(g, seat))
    first = next((sheet for name in named for sheet in known.get(name, ())), None)
    far = (
        first
        and not acting[1:]
        and measuring.reach_warning(g, user, first, lines.parts(held, line)[0].action)
    )
    return Forecast(who, str(far) if far else "")


def _plans(
    t: TabletopMove, seat: SeatId, action_name: str, who: Sequence[str], level: int, extra: str
) -> list[Plan]:
    """Of several users, those that cannot act are left out, and the post says who could not pay."""
    name, times = action_names.with_count(t, seat, action_name)
    made, refusals, left_out = [], [], []
    for user in choices.users(t, seat, name, who):
        held = lines.of(t, seat, user)
        line = lines.named(held, name)
        assert line
        try:
            if reason := plans.why_unable(t, user):
                raise Pointless(reason)
            if times and line.action.uses:
                raise Refusal(f"{line.name} has its own count of attacks. Give a count to one of its parts.")
            t.spend(1 + len(user.fields) // 10)
            made.append(plans.make(t, seat, user, held, line, level=level, times=times, extra=extra))
        except Refusal as refusal:
            refusals.append(refusal)
            left_out += [] if health.is_down(user) or user.hidden else [user]
    if not made:
        raise min(refusals, key=lambda refusal: isinstance(refusal, Pointless))
    if left_out:
        telling.note(t, text("Unable to join in: {}", people.names(left_out)))
    return made


def _carry_out(
    t: TabletopMove, seat: SeatId, made: Sequence[Plan], named: Sequence[str], asked: Asked
) -> None:
    if (asked.edge or asked.bonus) and not any(
        deed.to_hit or deed.dc for plan in made for deed in plan.deeds
    ):
        raise Refusal(f"{made[0].line.name} rolls no d20, so leave roll and bonus out.")
    first, run = len(t.rolls), Run(t, asked, is_crowded=sum(len(plan.deeds) for plan in made) > 2)
    for place, each in enumerate(aiming.aimed(t, seat, made, named)):
        plan, area = each.plan, each.plan.line.action.area
        if plan.user.hidden:
            plan.user.hidden = False
            t.reveal(DrawKey.NPC)
        if area and each.spot is not None:
            measuring.show_area(t, plan.user, area, each.spot)
        run.held = [] if approval.is_needed(t, seat) else None
        turn.carry_out(run, plan, each.aim, place if made[1:] else None)
        if each.spot and (far := measuring.aim_warning(t, plan.user, plan.line.action, each.spot)):
            telling.note(t, text("⚠️ {}", far), plan.user.id)
        if not each.aim.targets and each.spot is not None:
            telling.note(t, text("It catches nobody in sight"))
        elif not each.aim.targets and plan is made[-1]:
            telling.note(t, text("No target was named, so no sheet changes"))
        if run.held:
            approval.ask(t, seat, plan, run.held)
    reactions.offer(t, [roll.number for roll in t.rolls[first:]])
    if all({"reaction", "bonus action"}.intersection(plan.line.action.traits) for plan in made):
        _keep_the_action(t, seat)
    elif idle := [sheet for sheet in rounds.yet_to_act(t, seat) if not plans.why_unable(t, sheet)]:
        t.keep_turn_open(seat, f"you still have {people.names(idle)} to play. /done ends your turn.")


def _keep_the_action(t: TabletopMove, seat: SeatId) -> None:
    """A `/do` line that ends on a reaction or a bonus action does not throw the turn's own action away."""
    if not rounds.only_optional_left(t, seat):
        t.keep_turn_open(seat, "that did not use your action, so your turn is open. /done ends it.")


@action(
    "use",
    "Attack, cast or react, and apply the results",
    *options.PARAMS,
    blocked_reason=approval.too_many_waiting,
    forecast=_forecast,
    label="Use an action",
    aliases=("cast",),
    anytime=True,
    seatless=True,
)
def use(
    t: TabletopMove,
    seat: SeatId,
    action: str,
    targets: Sequence[str] = (),
    who: Sequence[str] = (),
    roll: str = "",
    bonus: str = "",
    level: str = "0",
    extra: str = "",
) -> None:
    asked = Asked(EDGES[roll], dice.Dice(bonus.removeprefix("+").strip()) if bonus else None)
    if asked.bonus and dice.steps(asked.bonus) > MOST_IN_BONUS:
        raise Refusal("That is too many dice for a bonus. Give a number, or dice such as +1d4.")
    name = action_names.with_count(t, seat, action)[0]
    users = choices.users(t, seat, name, who)
    line = lines.named(lines.of(t, seat, users[0]), name)
    try:
        if line and lines.answers_a_hit(t, line.action):
            _react(t, seat, users, line, int(level))
        else:
            _carry_out(t, seat, _plans(t, seat, action, who, int(level), extra), targets, asked)
    except Pointless as refusal:
        if not t.is_replay:
            raise
        subject = users[0].name if not users[0].hidden else "An NPC"
        telling.note(
            t, text("As things now stand, {}'s {} comes to nothing", subject, line.name if line else "")
        )
        t.notice(seat, "{}", UserText(refusal))


def _react(t: TabletopMove, seat: SeatId, users: Sequence[Character], line: lines.Line, level: int) -> None:
    reasons = [choices.why_not(t, seat, user, {}, line, level) for user in users]
    if all(reasons):
        raise Pointless(reasons[0])
    reactions.react(t, seat, users[reasons.index(None)], line, level)
    _keep_the_action(t, seat)
