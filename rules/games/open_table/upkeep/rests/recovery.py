"""What a short or long rest does for one sheet."""

from dataclasses import dataclass, field
from typing import Literal

from rules.games.open_table.rules import systems
from rules.games.open_table.rules.sheet import fields, hit_points, values
from rules.games.open_table.state import Character, Field, TabletopMove
from rules.games.open_table.upkeep import conditions, health, stats, telling
from rules.games.open_table.upkeep.keys import RollKey
from rules.games.open_table.upkeep.rests import hit_dice, tracks
from rules.kit import Piece, join, series, signed, text

RestKind = Literal["short", "long"]
MOST_HIT_DICE = 30


@dataclass
class Report:
    changes: list[Piece] = field(default_factory=list)
    left: list[Piece] = field(default_factory=list)  # The tracks that stay low.

    def line(self) -> Piece:
        left = [text("not refilled: {}", join(self.left))] if self.left else []
        return join([*self.changes, *left], " · ") if self.changes or left else ""


@dataclass
class Recovery:
    t: TabletopMove
    sheet: Character
    kind: RestKind
    public: Report = field(default_factory=Report)
    private: Report = field(default_factory=Report)

    def run(self, dice: int | None) -> None:
        system, sheet = systems.of(self.t), self.sheet
        sheet.fields = [values.as_read_today(each) for each in sheet.fields]
        hp, pools = hit_points.of(sheet), hit_dice.of(sheet) if system != systems.PATHFINDER else []
        if hp and self.kind == "long":
            self._sleep(hp)
        elif hp and (system == systems.FIFTH_EDITION or dice):
            self._spend_hit_dice(hp, pools, dice)
        elif hp and (hp.amount or 0) < hit_points.top(sheet, hp):
            self._leave(hp)
        if self.kind == "long":
            self._regain_hit_dice(pools, by_half=system == systems.FIFTH_EDITION)
        eased = self._after_5e_night() if (system, self.kind) == (systems.FIFTH_EDITION, "long") else []
        for track in sheet.fields:
            if track.most and all(track is not done for done in (hp, *pools, *eased)):
                self._refill(track, track.most)
        if system == systems.PATHFINDER:
            self._ease_pathfinder_conditions(hp)
        if system != systems.NONE and (timed := [c for c in sheet.conditions if c.until or c.rounds]):
            sheet.conditions = [each for each in sheet.conditions if each not in timed]
            self.public.changes.append(text("no longer {}", series(each.name for each in timed)))

    def _report(self, about: Field) -> Report:
        return self.public if about.visibility == "public" else self.private

    def _set(self, track: Field, amount: int) -> None:
        if amount != (was := track.amount or 0):
            hit_points.change(self.sheet, track, amount)
            self._report(track).changes.append(text("{} {} → **{}**", track.name, was, fields.figure(track)))

    def _leave(self, track: Field) -> None:
        self._report(track).left.append(text("{} {}", track.name, fields.figure(track)))

    def _refill(self, track: Field, top: int) -> None:
        if (track.amount or 0) >= top:
            return
        if tracks.refill_of(track) in ("turn", "short", self.kind):
            self._set(track, top)
        else:
            self._leave(track)

    def _heal(self, hp: Field, amount: int, why: Piece = "") -> None:
        done = health.heal(self.t, self.sheet, amount)
        if done.before != done.after:
            change = text("{} {} → **{}**{}", hp.name, done.before or 0, fields.figure(hp), why)
            self._report(hp).changes.append(change)

    def _sleep(self, hp: Field) -> None:
        if systems.of(self.t) != systems.PATHFINDER:
            self._heal(hp, hit_points.top(self.sheet, hp) - (hp.amount or 0))
            return
        con, level = stats.con_bonus(self.sheet), stats.number(self.sheet, "Level")
        lacking = [name for name, given in (("Con", con), ("Level", level)) if given is None]
        why = (
            f" (Con × Level; no {series(lacking, 'or')} on the sheet, so 1)" if lacking else " (Con × Level)"
        )
        self._heal(hp, max(1, con or 0) * max(1, level or 0), why)

    def _spend_hit_dice(self, hp: Field, pools: list[Field], most: int | None) -> None:
        """Unless told how many, it stops when most of a usual roll would be wasted."""
        missing, con = hit_points.top(self.sheet, hp) - (hp.amount or 0), stats.con_bonus(self.sheet) or 0
        rolls: list[Piece] = []
        healed, spent = 0, []
        for pool in pools:
            left, sides = pool.amount or 0, hit_dice.sides(pool)
            while sides and left > 0 and len(rolls) < (MOST_HIT_DICE if most is None else most):
                is_low = (hp.amount or 0) + healed <= missing - healed
                is_wasted = most is None and not is_low and 2 * (missing - healed) < sides // 2 + con
                if healed >= missing or is_wasted:
                    break
                secret = hp.visibility != "public"
                die = telling.roll(self.t, self.sheet, RollKey.HIT_DIE, "Hit Die", 1, sides, secret=secret)
                rolls.append(text("{}{}", die, f" {signed(con)}" if con else ""))
                healed, left = healed + max(0, die.total + con), left - 1
            spent.append((pool, left))
        if rolls:
            self._report(hp).changes.append(text("rolls {}", join(rolls)))
            self._heal(hp, healed)
        elif missing > 0:
            self._leave(hp)
            if most is None and self.sheet.is_player and (hint := _why_no_dice(pools)):
                self._report(hp).changes.append(hint)
        for pool, left in spent:
            self._set(pool, left)

    def _regain_hit_dice(self, pools: list[Field], *, by_half: bool) -> None:
        in_all = sum(pool.most or 0 for pool in pools)
        due = max(1, in_all // 2) if by_half else in_all
        for pool in pools:
            regained = max(0, min(due, (pool.most or 0) - (pool.amount or 0)))
            self._set(pool, (pool.amount or 0) + regained)
            due -= regained

    def _after_5e_night(self) -> list[Field]:
        """Temp Hp and concentration end, and Exhaustion eases. It gives the fields that it has seen to."""
        seen = []
        for each in self.sheet.fields:
            if each.amount is not None and each.name.casefold().startswith("exhaust"):
                self._set(each, max(0, each.amount - 1))
                seen.append(each)
        if temp := hit_points.number(self.sheet, "temp hp"):
            self._set(temp, 0)
            seen.append(temp)
        self._lower("Exhaustion")
        self._end(conditions.CONCENTRATING)
        return seen

    def _ease_pathfinder_conditions(self, hp: Field | None) -> None:
        if hp and (hp.amount or 0) >= hit_points.top(self.sheet, hp):
            self._end("Wounded")
        if self.kind == "long":
            self._end("Fatigued")
            self._lower("Drained")
            self._lower("Doomed")

    def _lower(self, name: str) -> None:
        if (was := conditions.value(self.sheet, name)) > 1:
            conditions.set_value(self.sheet, name, was - 1)
            self.public.changes.append(text("{} {} → **{}**", name, was, was - 1))
        else:
            self._end(name)

    def _end(self, name: str) -> None:
        if conditions.has(self.sheet, name):
            conditions.drop(self.sheet, name)
            self.public.changes.append(f"no longer {name}")


def _why_no_dice(pools: list[Field]) -> Piece:
    if not any(map(hit_dice.sides, pools)):
        return text("to heal, the sheet needs a track such as `Hit Dice: 3/3 d8`")
    return text("`dice:1` spends a Hit Die") if any(pool.amount for pool in pools) else "no Hit Dice are left"
