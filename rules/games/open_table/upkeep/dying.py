"""What happens at 0 Hp: falling, death saves and recovery checks, death, and getting up again."""

from rules.games.open_table.rules import questions, stages, systems
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.sheet import hit_points
from rules.games.open_table.rules.statuses import condition_names
from rules.games.open_table.state import Character, TabletopGame, TabletopMove
from rules.games.open_table.state.conditions import DeathSaves, News
from rules.games.open_table.upkeep import conditions, telling
from rules.games.open_table.upkeep.keys import EventTopic, NewsKind, RollKey
from rules.kit import Outcome, Piece, Text, Weight, plural, text

SAVES_NEEDED = 3
SAVE_DC = 10
DEADLY_DYING = 4
CONDITIONS = ("Dead", "Unconscious", "Prone", "Dying", "Stable", "Wounded")  # Those that it gives and ends.


def _is_pathfinder(g: TabletopGame) -> bool:
    return systems.of(g) == systems.PATHFINDER


def fall(t: TabletopMove, sheet: Character, *, critical: bool = False) -> None:
    if not sheet.is_of_party:
        die(t, sheet, NewsKind.SLAIN)
        return
    conditions.drop(sheet, "Stable")
    conditions.mark(sheet, "Unconscious", "Prone")
    sheet.death_saves, dying = DeathSaves(), 0
    if _is_pathfinder(t):
        dying = 1 + critical + conditions.value(sheet, "Wounded")
        conditions.set_value(sheet, "Dying", dying)
    if _is_past_saving(t, sheet):
        die(t, sheet)
    else:
        sheet.news.append(News(NewsKind.FALLS, dying))


def worsen(t: TabletopMove, sheet: Character, *, critical: bool) -> None:
    """For damage to one who is down."""
    if not sheet.death_saves and _is_pathfinder(t):
        fall(t, sheet, critical=critical)
        return
    saves = sheet.death_saves = sheet.death_saves or DeathSaves()
    conditions.drop(sheet, "Stable")
    if _is_pathfinder(t):
        conditions.set_value(sheet, "Dying", count := conditions.value(sheet, "Dying") + 1 + critical)
    else:
        count = saves.failures = saves.failures + 1 + critical
    if _is_past_saving(t, sheet):
        die(t, sheet)
    else:
        sheet.news.append(News(NewsKind.WORSENS, count))


def _is_past_saving(g: TabletopGame, sheet: Character) -> bool:
    if _is_pathfinder(g):
        return conditions.value(sheet, "Dying") >= DEADLY_DYING - conditions.value(sheet, "Doomed")
    return sheet.death_saves is not None and sheet.death_saves.failures >= SAVES_NEEDED


def die(t: TabletopMove, sheet: Character, how: NewsKind = NewsKind.DIES) -> None:
    _lay_out(sheet)
    conditions.mark(sheet, "Dead")
    sheet.news.append(News(how))


def _lay_out(sheet: Character) -> None:
    sheet.death_saves = None
    conditions.drop(sheet, "Unconscious", "Dying", "Stable", "Prone")


def _stop_dying(t: TabletopMove, sheet: Character) -> None:
    if sheet.death_saves and _is_pathfinder(t):
        conditions.set_value(sheet, "Wounded", conditions.value(sheet, "Wounded") + 1)
    sheet.death_saves = None
    conditions.drop(sheet, "Dying", "Stable")


def stabilise(t: TabletopMove, sheet: Character) -> None:
    _stop_dying(t, sheet)
    conditions.mark(sheet, "Stable")
    sheet.news.append(News(NewsKind.STABLE))


def rise(t: TabletopMove, sheet: Character, how: NewsKind = NewsKind.WAKES) -> None:
    """They have at least 1 Hp afterwards, and stay Prone."""
    if hp := hit_points.of(sheet):
        if (hp.amount or 0) <= 0:
            hit_points.change(sheet, hp, 1)
        hit_points.note_health(sheet, hp)
    _stop_dying(t, sheet)
    conditions.drop(sheet, "Unconscious")
    conditions.bring_back(sheet)
    sheet.news.append(News(how))


def follow_conditions(t: TabletopMove, sheet: Character) -> None:
    """For one at 0 Hp, whose conditions a person may have changed."""
    if conditions.is_dead(sheet) and condition_names.is_a(sheet.conditions[-1].name, "Stable"):
        conditions.bring_back(sheet)  # It was only knocked out.
        conditions.mark(sheet, "Unconscious")
        stabilise(t, sheet)
    elif conditions.is_dead(sheet):
        _lay_out(sheet)
    elif not conditions.has(sheet, "Unconscious"):
        was_alive = sheet.death_saves or conditions.has(sheet, "Stable")
        rise(t, sheet, NewsKind.WAKES if was_alive else NewsKind.RETURNS)
    elif not sheet.death_saves:
        if not conditions.has(sheet, "Stable") or conditions.has(sheet, "Dying"):
            sheet.death_saves = DeathSaves()
            conditions.drop(sheet, "Stable")
            if _is_pathfinder(t) and not conditions.has(sheet, "Dying"):
                conditions.mark(sheet, "Dying 1")
    elif _is_past_saving(t, sheet):
        die(t, sheet)
    elif conditions.has(sheet, "Stable") or (_is_pathfinder(t) and not conditions.has(sheet, "Dying")):
        stabilise(t, sheet)


def roll_to_live(t: TabletopMove, sheet: Character) -> None:
    """A death save, or Pathfinder's recovery check."""
    if sheet.death_saves and _is_pathfinder(t):
        _recovery_check(t, sheet)
    elif sheet.death_saves:
        _death_save(t, sheet, sheet.death_saves)


def _death_save(t: TabletopMove, sheet: Character, saves: DeathSaves) -> None:
    roll = telling.roll(t, sheet, RollKey.DEATH_SAVE, "Death save")
    passed = roll.total >= SAVE_DC
    saves.successes += passed
    saves.failures = min(SAVES_NEEDED, saves.failures + (not passed) + (roll.total == 1))
    natural = {1: "A natural 1 counts twice: ", 20: "A natural 20."}.get(roll.total, "")
    result = natural if roll.total == 20 else f"{natural}{condition_names.tally(saves)}."
    _say_roll(t, sheet, text("Death save: {}", roll), result, "success" if passed else "failure")
    if roll.total == 20:
        rise(t, sheet)
    elif saves.failures >= SAVES_NEEDED:
        die(t, sheet)
    elif saves.successes >= SAVES_NEEDED:
        stabilise(t, sheet)


def _recovery_check(t: TabletopMove, sheet: Character) -> None:
    was = conditions.value(sheet, "Dying")
    roll, dc = telling.roll(t, sheet, RollKey.DEATH_SAVE, "Recovery check"), SAVE_DC + was
    degree = (roll.total > dc - 10) + (roll.total >= dc) + (roll.total >= dc + 10)
    degree = max(0, min(3, degree + (roll.total == 20) - (roll.total == 1)))
    now = max(0, was + (2, 1, -1, -2)[degree])
    word = ("A critical failure", "A failure", "A success", "A critical success")[degree]
    result = f"{word} against DC {dc}: Dying {was} → {now}."
    _say_roll(t, sheet, text("Recovery check: {}", roll), result, "success" if now < was else "failure")
    conditions.set_value(sheet, "Dying", now)
    if not now:
        stabilise(t, sheet)
    elif _is_past_saving(t, sheet):
        die(t, sheet)


def _say_roll(t: TabletopMove, sheet: Character, roll: Text, result: str, outcome: Outcome) -> None:
    line = text("{} {}", roll, result)
    telling.say(t, sheet, line, topic=EventTopic.DEATH_SAVE, outcome=outcome, facts={"result": result})


def announce_slain(t: TabletopMove) -> None:
    """Several foes that one blast has killed share a line."""
    slain = [s for s in people.present(t) if s.news and s.news == [News(NewsKind.SLAIN)] and not s.hidden]
    if slain[1:]:
        for sheet in slain:
            sheet.news = []
        t.log(
            "**{}** are dead.",
            people.names(slain),
            topic=EventTopic.HEALTH,
            beat="slain-together",
            outcome="failure",
            facts=facts.of_sheets(slain),
        )


def announce(t: TabletopMove, sheet: Character, news: News) -> None:
    what, detail = _wording(t, sheet, news)
    is_death = news.kind in (NewsKind.SLAIN, NewsKind.DIES, NewsKind.KILLED_OUTRIGHT)
    is_good = news.kind in (NewsKind.STABLE, NewsKind.WAKES, NewsKind.RETURNS)
    weight: Weight = "major" if is_death and sheet.is_of_party else "normal"
    told: dict[str, Piece] = {"detail": detail}
    telling.say(
        t,
        sheet,
        f"{what} {detail}".strip(),
        topic=EventTopic.HEALTH,
        beat=news.kind,
        outcome="success" if is_good else "failure",
        weight=weight,
        facts=told,
    )
    if is_death and sheet.is_player and conditions.is_dead(sheet):
        questions.leave_out(t, [sheet.id])


def _wording(g: TabletopGame, sheet: Character, news: News) -> tuple[str, str]:
    wounded = conditions.value(sheet, "Wounded") if _is_pathfinder(g) else 0
    scars = f" Wounded {wounded}." if wounded else ""
    count = f"Dying {news.number}" if _is_pathfinder(g) else plural(news.number, "failed death save")
    match news.kind:
        case NewsKind.FALLS:
            now = f"Unconscious, Prone and {count}." if news.number else "Unconscious and Prone."
            rolls = "Recovery checks" if _is_pathfinder(g) else "Death saves"
            in_turns = stages.of(g, sheet).sequence
            when = "are rolled on their turn" if in_turns else "are rolled with /table death-save"
            return "falls.", f"{now} {rolls} {when}, and any healing wakes them."
        case NewsKind.WORSENS:
            return "is hurt while down.", f"That makes {count}."
        case NewsKind.STABLE:
            return "is stable.", f"Unconscious until healed.{scars}"
        case NewsKind.WAKES | NewsKind.RETURNS:
            hp = hit_points.of(sheet)
            left = f"{hp.amount} Hp" if hp and hp.visibility == "public" else sheet.health.capitalize()
            prone = ", and still Prone" if conditions.has(sheet, "Prone") else ""
            return "wakes." if news.kind == NewsKind.WAKES else "is back.", f"{left}{prone}.{scars}"
        case NewsKind.KILLED_OUTRIGHT:
            return "is killed outright.", "The damage is massive."
    return "is dead.", ""
