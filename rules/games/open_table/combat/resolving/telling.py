"""A fight's events. Each has the whole arithmetic as its text, and the result in brief for its card."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import LiteralString, Unpack

from rules.games.open_table.combat import rulebooks
from rules.games.open_table.combat.keys import FightTopic
from rules.games.open_table.combat.resolving.checks import Check
from rules.games.open_table.combat.resolving.damage import Pool
from rules.games.open_table.combat.resolving.plans import Deed
from rules.games.open_table.combat.rulebooks.model import HALF, Degree
from rules.games.open_table.combat.sheets import defences, standing
from rules.games.open_table.rules import stages
from rules.games.open_table.rules.cast import facts
from rules.games.open_table.state import Character, TabletopMove
from rules.kit import GM, Meaning, Outcome, Piece, Text, join, text

SHARES: dict[Fraction | int, str] = {1: "", HALF: ", halved", 2: ", doubled"}
# For each degree: the beat, and the verdict in words.
_ATTACKS = (("fumble", "a bad miss"), ("miss", "a miss"), ("hit", "a hit"), ("critical", "a critical hit"))
_SAVES = (
    ("fumble", "a critical failure"),
    ("failure", "a failure"),
    ("success", "a success"),
    ("critical", "a critical success"),
)


@dataclass
class Result:
    """What came of a roll: with its working, and in brief."""

    working: list[Piece] = field(default_factory=list)
    brief: list[Piece] = field(default_factory=list)

    def note(self, brief: Piece, working: Piece | None = None) -> None:
        self.brief.append(brief)
        self.working.append(working or brief)

    @property
    def summary(self) -> Text:
        return join(self.brief, " · ")

    @property
    def whole(self) -> Text:
        return join(self.working, " · ")


def note(t: TabletopMove, words: Text, subject: str = "") -> None:
    """Small print, which is given without its full stop."""
    t.aside("{}.", words, topic=FightTopic.NOTE, subject=subject, facts={"note": words})


def _flat(piece: Text) -> Text:
    """The same words with no text inside another, which is a quarter smaller to store."""
    form, *rest = piece.form.split("{}")
    args: list[Piece] = []
    for arg, after in zip(piece.args, rest, strict=True):
        inner = _flat(arg) if isinstance(arg, Text) else Text("{}", (arg,))
        form += inner.form + after
        args += inner.args
    return Text(form, text("", *args).args)


def _log(t: TabletopMove, form: LiteralString, *args: Piece, **meaning: Unpack[Meaning]) -> None:
    meaning["facts"] = {
        name: _flat(fact) if isinstance(fact, Text) else fact for name, fact in meaning["facts"].items()
    }
    t.log("{}", _flat(text(form, *args)), **meaning)


def _outcome(degree: Degree) -> Outcome:
    return "success" if degree >= Degree.SUCCESS else "failure"


def _with_why(words: Piece, check: Check) -> Piece:
    return text("{} ({})", words, join(check.why, "; ")) if check.why else words


def _doer(deed: Deed) -> dict[str, Piece]:
    return {**facts.of_sheet(deed.user), "with": deed.name}


def attack(
    t: TabletopMove, deed: Deed, target: Character | None, check: Check, result: Result, *, is_crowded: bool
) -> None:
    told, degree = _doer(deed), check.degree
    beat, verdict = _ATTACKS[degree] if degree is not None else ("open", "")
    parts: list[Piece] = [
        _with_why(text("{}, {}", check.working, verdict) if verdict else check.working, check)
    ]
    brief: list[Piece] = [_with_why(f"{check.total} to hit", check), *result.brief]
    is_folded = is_crowded and target is not None and degree is not None and degree < Degree.SUCCESS
    if not target:
        beat = "unaimed"
        brief[:0] = [verdict] if verdict else []
    elif is_folded:
        beat, brief = (
            "brief-miss",
            [text("{} ({})", check.total or 0, join(check.why, "; ")) if check.why else check.total or 0],
        )
    elif degree is None:
        result.working.append("no AC on the sheet, so the GM rules")
    if beat in ("hit", "critical") and deed.damage and deed.damage[0].kind in defences.TYPES:
        told["kind"] = deed.damage[0].kind
    _log(
        t,
        "**{}** {}{}: {}.",
        deed.user.name,
        deed.name,
        text(" at **{}**", target.name) if target else "",
        join([*parts, *result.working], " · "),
        topic=FightTopic.ATTACK,
        subject=deed.user.id,
        outcome="" if degree is None else _outcome(degree),
        weight="routine" if is_folded else "normal",
        beat=beat,
        facts=told | {"result": join(brief, " · ")} | ({"foe": target.name} if target else {}),
    )


def _save_name(t: TabletopMove, deed: Deed) -> str:
    assert deed.action.save
    return f"{standing.save_name(rulebooks.of(t), deed.action.save.against)} save"


def add_save(t: TabletopMove, deed: Deed, check: Check, result: Result) -> None:
    """For the save that follows a hit."""
    assert check.verdict
    name, verdict = _save_name(t, deed), _SAVES[check.verdict.degree][1]
    brief = f"{name}{'' if check.total is None else f' {check.total}'}, {verdict}"
    result.note(_with_why(brief, check), _with_why(text("{} {}, {}", name, check.working, verdict), check))


def casting(t: TabletopMove, deed: Deed, pools: Sequence[Pool]) -> None:
    """Opens a round of saves."""
    assert deed.dc
    asked = f"{f'DC {deed.dc.amount} ' if deed.dc.is_public else ''}{_save_name(t, deed)}"
    result = Result([asked, *(pool.working for pool in pools)], [asked, *(p.called(p.total) for p in pools)])
    use(t, deed, None, result)


def save(t: TabletopMove, deed: Deed, target: Character, check: Check, result: Result) -> None:
    assert check.verdict
    beat, verdict = _SAVES[check.verdict.degree]
    rolled = "without a roll" if check.total is None else f"with {check.total}"
    _log(
        t,
        "**{}** {}: {}.",
        target.name,
        _save_name(t, deed),
        join([_with_why(text("{}, {}", check.working, verdict), check), *result.working], " · "),
        topic=FightTopic.SAVE,
        subject=target.id,
        outcome=_outcome(check.verdict.degree),
        beat=beat,
        facts={"who": target.name, "roll": _with_why(rolled, check), "result": result.summary},
    )


def use(t: TabletopMove, deed: Deed, target: Character | None, result: Result) -> None:
    other = target if target is not deed.user else None
    harms = deed.damage or deed.save_damage or deed.dc
    beat = "harm" if harms else "heal" if deed.heals else "aid"
    if deed.user.id == GM:
        beat = "call"
    elif harms and not other and deed.action.area and stages.here(t).battle_map:
        beat = "on-map"
    elif not other:
        beat = {"harm": "area", "heal": "recover" if target else "heal-all", "aid": "self"}[beat]
    _log(
        t,
        "**{}** {}{}{}.",
        deed.user.name,
        deed.name,
        text(" on **{}**", other.name) if other else "",
        text(": {}", result.whole) if result.working else "",
        topic=FightTopic.USE,
        subject=deed.user.id,
        beat=beat,
        facts=_doer(deed)
        | {"result": result.summary if result.brief else "The rest is for the GM"}
        | ({"foe": other.name} if other else {}),
    )


def effect(t: TabletopMove, target: Character, result: Result) -> None:
    """One of several targets."""
    summary = result.summary if result.brief else "no change"
    _log(
        t,
        "**{}** {}.",
        target.name,
        result.whole if result.working else summary,
        topic=FightTopic.EFFECT,
        subject=target.id,
        facts={"who": target.name, "result": summary},
    )
