"""`/table use`: an action of a sheet, from its rolls to its results."""

from collections.abc import Sequence

from rules.games.open_table.battle_map import measuring
from rules.games.open_table.battle_map.visibility import is_of_party
from rules.games.open_table.combat import approval, choices, reactions
from rules.games.open_table.combat.commands import action_names, options
from rules.games.open_table.combat.resolving import dice, plans, telling, turn
from rules.games.open_table.combat.resolving.checks import Asked
from rules.games.open_table.combat.resolving.deeds import Run
from rules.games.open_table.combat.resolving.plans import Plan
from rules.games.open_table.combat.sheets import lines
from rules.games.open_table.keys import DrawKey
from rules.games.open_table.rules import people
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.upkeep import conditions, health
from rules.kit import Args, Forecast, Refusal, SeatId, action, text

EDGES = {"": 0, "adv": 1, "dis": -1}
MOST_IN_BONUS = 30  # Steps of the budget.


class Pointless(Refusal):
    """It rests on who has fallen, which an override can change. A replay says so, and goes on."""


def _forecast(g: TabletopGame, seat: SeatId, args: Args) -> Forecast:
    acting = [each for each in action_names.chosen(g, seat, args) if not plans.why_unable(g, each[0])]
    if not acting:
        return Forecast()
    (user, held, line), named = acting[0], args.get("targets", ())
    who = f"{people.names(sheet for sheet, _, _ in acting)} will act." if not user.is_player else ""
    if not named:
        is_unaimed = lines.is_harmful(line.action) and not _unnamed(g, seat, user, line)
        return Forecast(f"{who} Pick a target, or it is rolled at nobody.".strip() if is_unaimed else who)
    known = people.targets(options.targetable(g, seat))
    first = next((sheet for name in named for sheet in known.get(name, ())), None)
    far = (
        first
        and not acting[1:]
        and measuring.reach_warning(g, user, first, lines.parts(held, line)[0].action)
    )
    return Forecast(who, str(far) if far else "")


def _unnamed(g: TabletopGame, seat: SeatId, user: Character, line: lines.Line) -> list[Character]:
    """Whom an action is for when it names nobody: its user, those around them, or the only foe."""
    area = line.action.area
    if area and area.shape == "emanation" and measuring.is_on_map(g, user):
        return measuring.caught(g, user, area, "")
    if not lines.is_harmful(line.action) and (not line.action.inflicts or "self" in line.action.traits):
        return [user]
    foes = [
        s for s in options.targetable(g, seat) if is_of_party(s) != is_of_party(user) and people.in_play(s)
    ]
    foes = [sheet for sheet in foes if not health.is_down(sheet)]
    return foes if len(foes) == 1 else []


def _aim(g: TabletopGame, plan: Plan, named: Sequence[str], known: dict[str, list[Character]]) -> str | None:
    """What an area is aimed at. Several names, or a map that lacks either token, leave it a list of targets."""
    area, cells = plan.line.action.area, [name for name in named if name not in known]
    if cells and not area:
        raise Refusal(f"{plan.line.name} has no area to aim at {cells[0]}. Name who it is for.")
    if cells:
        if named[1:]:
            raise Refusal("Give one cell to aim at, or else the names of those that it catches.")
        return cells[0]
    if not area or not measuring.is_on_map(g, plan.user):
        return None
    if not named:
        return "" if area.shape == "emanation" else None
    [first, *others] = [sheet for name in named for sheet in known[name]]
    is_aimed = (
        not others and first is not plan.user and measuring.feet_between(g, plan.user, first) is not None
    )
    return first.name if is_aimed and area.shape != "emanation" else None


def _named(
    plans_: Sequence[Plan], named: Sequence[str], known: dict[str, list[Character]]
) -> list[Character]:
    plan, found = plans_[0], list[Character]()
    for sheets in (known[name] for name in named if name in known):
        living = [sheet for sheet in sheets if not conditions.is_dead(sheet)] or sheets
        # One blow at "Goblin" is for one of them.
        is_one_blow = turn.attacks_each(plan) and not plans_[1:] and not plan.line.action.area
        found += [min(living, key=health.is_down)] if is_one_blow else living
    living = [sheet for sheet in found if not conditions.is_dead(sheet)]
    if found and not living and (lines.is_harmful(plan.line.action) or plan.line.action.heals):
        raise Pointless(
            f"{people.names(found)} {'are' if found[1:] else 'is'} dead already. Pick another target."
        )
    return living or found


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
        telling.note(
            t,
            text(
                "{} cannot, and so does nothing." if not left_out[1:] else "{} cannot, and so do nothing.",
                people.names(left_out),
            ),
        )
    return made


def _use(
    t: TabletopMove,
    seat: SeatId,
    name: str,
    named: Sequence[str],
    who: Sequence[str],
    asked: Asked,
    level: int,
    extra: str,
) -> None:
    made = _plans(t, seat, name, who, level, extra)
    if (asked.edge or asked.bonus) and not any(
        deed.to_hit or deed.dc for plan in made for deed in plan.deeds
    ):
        raise Refusal(f"{made[0].line.name} rolls no d20, so leave roll and bonus out.")
    known = people.targets(options.targetable(t, seat))
    listed = _named(made, named, known)
    aimed: list[tuple[Plan, str | None, list[Character]]] = []
    for plan in made:
        user, area, aim = plan.user, plan.line.action.area, _aim(t, plan, named, known)
        if area and aim is not None:
            aimed.append((plan, aim, measuring.caught(t, user, area, aim)))
        else:
            aimed.append((plan, None, listed if named else _unnamed(t, seat, user, plan.line)))
    turn.check_size(made, max(len(targets) for _, _, targets in aimed))
    first, shared = len(t.chance.rolls), turn.Aim(listed)
    run = Run(t, asked, is_crowded=sum(len(plan.deeds) for plan in made) > 2)
    for place, (plan, aim, targets) in enumerate(aimed):
        if plan.user.hidden:
            plan.user.hidden = False
            t.reveal(DrawKey.NPC)
        if aim is not None and plan.line.action.area:
            measuring.show_area(t, plan.user, plan.line.action.area, aim)
        run.held = [] if approval.is_needed(t, seat) else None
        turn.carry_out(
            run, plan, shared if targets is listed else turn.Aim(targets), place if made[1:] else None
        )
        if not targets and (aim is not None or lines.is_harmful(plan.line.action)) and not place:
            telling.note(
                t,
                text(
                    "It catches nobody in sight."
                    if aim is not None
                    else "No target was named, so no sheet changes."
                ),
            )
        if run.held:
            approval.ask(t, seat, plan, run.held)
    reactions.offer(t, [roll.number for roll in t.chance.rolls[first:]])
    if all({"reaction", "bonus action"}.intersection(plan.line.action.traits) for plan in made):
        t.keep_turn_open(seat)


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
            _use(t, seat, action, targets, who, asked, int(level), extra)
    except Pointless as refusal:
        if not t.is_replay:
            raise
        subject = users[0].name if not users[0].hidden else "An NPC"
        telling.note(
            t, text("As things now stand, {}'s {} comes to nothing.", subject, line.name if line else "")
        )
        t.notice(seat, "{}", str(refusal))


def _react(t: TabletopMove, seat: SeatId, users: Sequence[Character], line: lines.Line, level: int) -> None:
    reasons = [choices.why_not(t, seat, user, {}, line, level) for user in users]
    if all(reasons):
        raise Pointless(reasons[0])
    reactions.react(t, seat, users[reasons.index(None)], line, level)
    t.keep_turn_open(seat)
