"""Answering a hit after it has landed, so that the table never waits for a reaction."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.games.open_table.action_lines.model import Inflicted, Until
from rules.games.open_table.combat import rounds
from rules.games.open_table.combat.keys import FightRoll, FightTopic
from rules.games.open_table.combat.resolving import dice, plans
from rules.games.open_table.combat.resolving.telling import Result
from rules.games.open_table.combat.sheets import costs, lines
from rules.games.open_table.combat.sheets.lines import Line
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.rules.statuses import condition_names
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.state.fights import Hit
from rules.games.open_table.upkeep import conditions, health
from rules.kit import Refusal, SeatId, Text, UserText, series, text


def _lasts(line: Line) -> bool:
    """A spell such as Shield guards against every attack until the next turn, and a parry against one."""
    return bool(line.action.ac_bonus) and (lines.is_spell(line.action) or line.name.casefold() == "shield")


def _answered(g: TabletopGame, sheet: Character, line: Line) -> list[Hit]:
    """The hits that it would change. It refuses if there are none."""
    fight, action = sheet.fight, line.action
    hits = [hit for hit in fight.hits if hit.earlier or not fight.reacted] if fight else []
    if not hits and fight and fight.reacted:
        raise Refusal(f"{sheet.name} has reacted already. The reaction comes back as their next turn begins.")
    if not hits:
        raise Refusal(
            f"{line.name} answers a hit, and {sheet.name} has none to answer. "
            "You are told when there is one, and have until your next turn ends."
        )
    # Whoever has fallen since could still react when the blow came.
    if not health.is_down(sheet) and (reason := plans.why_unable(g, _before(sheet, hits))):
        raise Refusal(reason)
    hits = [hit for hit in hits if hit.harm.before is None or hit.harm.before > 0]
    hits = [hit for hit in hits if hit.effect.melee or "melee" not in action.traits]
    if action.ac_bonus:
        hits = [hit for hit in hits if hit.effect.margin < action.ac_bonus]
    else:
        hits = [hit for hit in hits if hit.effect.damage]
    if not hits:
        raise Refusal(f"{line.name} would not have stopped what hit {sheet.name}, so nothing is spent.")
    hits = [hit for hit in hits if hit.earlier == hits[0].earlier]
    return hits if _lasts(line) else [max(hits, key=lambda hit: hit.effect.damage or 0)]


def _before(sheet: Character, hits: Sequence[Hit]) -> Character:
    gave = [name for hit in hits for name in hit.gave]
    return replace(sheet, conditions=[each for each in sheet.conditions if each.name not in gave])


def check(g: TabletopGame, seat: SeatId, sheet: Character, line: Line, level: int = 0) -> costs.Price:
    if not people.knows(seat, sheet):
        raise Refusal(
            f"Only {sheet.name}'s own player sees what a reaction would stop. /gm act moves for them."
        )
    _answered(g, sheet, line)
    price = costs.price(seat, sheet, line, level)
    costs.check(sheet, line, [price])
    if line.action.blocks:
        dice.steps(dice.filled(g, seat, sheet, line.action.blocks))
    return price


def _helpful(g: TabletopGame, seat: SeatId, sheet: Character) -> list[UserText]:
    names = []
    for line in lines.of(g, seat, sheet).values() if sheet.fight and sheet.fight.hits else ():
        if lines.answers_a_hit(g, line.action):
            try:
                check(g, seat, sheet, line)
            except Refusal:
                continue
            names.append(line.name)
    return names


def _own(g: TabletopGame, seat: SeatId) -> list[Character]:
    return [sheet for sheet in people.present(g) if sheet.fight and people.controller(g, sheet) == seat]


def open_to(g: TabletopGame, seat: SeatId) -> list[tuple[Character, UserText]]:
    """The reactions that would help now, of the sheets that this seat plays."""
    return [(sheet, name) for sheet in _own(g, seat) for name in _helpful(g, seat, sheet)]


def offer(t: TabletopMove, rolls: Sequence[int]) -> None:
    """Tells whoever could answer one of these attack rolls."""
    for sheet in t.state.sheets:
        if not (sheet.fight and any(hit.effect.roll in rolls for hit in sheet.fight.hits)):
            continue
        if names := _helpful(t, seat := people.controller(t, sheet), sheet):
            t.notice(seat, "{}", _offer(seat, sheet, names))


def offers(g: TabletopGame, seat: SeatId) -> list[Text]:
    """For the panel. They are word for word the notices, which then do not linger in the inbox."""
    return [_offer(seat, sheet, names) for sheet in _own(g, seat) if (names := _helpful(g, seat, sheet))]


def _offer(seat: SeatId, sheet: Character, names: Sequence[UserText]) -> Text:
    assert sheet.fight
    return text(
        "⚡ **{}** can answer a hit with {} {}: `/table use` {}{}.",
        sheet.name,
        series(names, "or"),
        "before ending their turn" if sheet.fight.order else "before acting again",
        names[0],
        "" if sheet.id == seat else text(" who:{}", sheet.name),
    )


def react(t: TabletopMove, seat: SeatId, sheet: Character, line: Line, level: int) -> None:
    price, action = check(t, seat, sheet, line, level), line.action
    hits, fight, result = _answered(t, sheet, line), rounds.fight_of(t, sheet), Result()
    hp = health.hp_of(sheet)
    before, attackers = hp.amount if hp else None, series(dict.fromkeys(hit.by for hit in hits))
    left = 0
    if action.ac_bonus:
        result.note(
            text(
                "The {} by {} {}",
                *(("hits", attackers, "now miss") if hits[1:] else ("hit", attackers, "now misses")),
            )
        )
    else:
        left = dealt = hits[0].effect.damage or 0
        left //= 2 if action.halves else 1
        if action.blocks:
            given = dice.filled(t, seat, sheet, action.blocks, is_public=line.is_public)
            rolled = dice.roll(t, given, FightRoll.DAMAGE, line.name, sheet, f"{sheet.id} blocks")
            left = max(0, left - max(0, rolled.total))
            result.working.append(text("{} blocked", rolled.working))
        result.note(text("The **{}** damage from {} becomes **{}**", dealt, attackers, left))
    held_on = conditions.has(sheet, conditions.CONCENTRATING)
    _undo(t, sheet, fight.hits, hits, left)
    gone = [name for hit in hits for name in hit.gave] if action.ac_bonus else []
    sheet.conditions = [c for c in sheet.conditions if not any(condition_names.same(c.name, g) for g in gone)]
    if hp and hp.visibility == "public" and before is not None:
        result.note(text("{} {} → {}", hp.name, before, fields.figure(hp)))
    elif sheet.health:
        result.note(sheet.health)
    if gone:
        result.note(text("no longer {}", series(gone)))
    if not held_on and (back := condition_names.find(sheet, conditions.CONCENTRATING)):
        result.note(text("{} holds after all", back.spell or "concentration"))
    is_earlier = hits[0].earlier
    fight.hits = [hit for hit in fight.hits if is_earlier and not hit.earlier]
    fight.reacted |= bool(fight.order) and not is_earlier
    if _lasts(line) and fight.order and not is_earlier:
        conditions.inflict(t, sheet, sheet, Inflicted(f"+{action.ac_bonus} AC", until=Until("start", "user")))
        result.note(f"+{action.ac_bonus} AC until their next turn")
    t.log(
        "**{}** reacts with {}. {}.",
        sheet.name,
        line.name,
        result.whole,
        topic=FightTopic.REACTION,
        subject=sheet.id,
        outcome="success",
        beat="turned" if action.ac_bonus else "softened",
        facts={**facts.of_sheet(sheet), "with": line.name, "result": result.summary},
    )
    costs.pay(t, sheet, price)
    health.announce(t)


def _undo(
    t: TabletopMove, sheet: Character, taken: Sequence[Hit], answered: Sequence[Hit], left: int
) -> None:
    """`left` is the damage that the first of them still deals."""
    # Hp stop at 0, so after a fall the later hits must be taken again to know what they come to.
    since = taken[taken.index(answered[0]) :] if health.is_down(sheet) else answered
    for hit in reversed(since):
        health.take_back(t, sheet, hit.harm)
    for hit in since:
        if amount := left if hit in answered else hit.effect.damage:
            health.harm(t, sheet, amount, critical=hit.effect.critical)
