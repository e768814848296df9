"""Applies edits to sheets and counters, and tells each reader as much as they may know."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Unpack

from msgspec.structs import replace

from rules.games.open_table.keys import DrawKey, EventTopic, RollKey
from rules.games.open_table.rules import rolling
from rules.games.open_table.rules.cast import facts, people
from rules.games.open_table.rules.edits import amounts, changes, unclear_edits
from rules.games.open_table.rules.edits.changes import Change
from rules.games.open_table.rules.pasting import report
from rules.games.open_table.rules.sheet import fields, hit_points
from rules.games.open_table.state import COUNTERS, Character, Field, TabletopMove, Visibility
from rules.games.open_table.state.conditions import Harm
from rules.kit import GM, Meaning, Piece, Refusal, SeatId, Text, join, notation, text, typed

STEPS_FOR_A_CHANGE = 8  # Of the command's budget, for each sheet.


@dataclass
class Editor:
    t: TabletopMove
    seat: SeatId
    harm: Callable[[TabletopMove, Character, int], Harm] | None = None  # If `Hp -5` is a system's damage.
    hinted: bool = False
    has_rolled: bool = False
    has_read_a_roll: bool = False  # A later change has used a field that the dice may have set.

    def known(self, sheet: Character) -> list[Field]:
        return people.readable(self.seat, sheet)

    def changeable(self, sheet: Character) -> list[Field]:
        """A seated GM can change another's secret field, though not see into it."""
        return list(sheet.fields) if self.t.is_gm(self.seat) else self.known(sheet)

    def _is_unseen(self, sheet: Character, field: Field | None) -> bool:
        return field is not None and field.visibility != "public" and not people.knows(self.seat, sheet)

    def _is_blind(self, sheet: Character, change: Change, visibility: Visibility | None) -> bool:
        if people.knows(self.seat, sheet) or fields.named(self.known(sheet), change.name):
            return False
        old = fields.named(self.changeable(sheet), change.name)
        # Taking from a missing field is refused, and a refusal must not tell whether a private one is there.
        return visibility == "private" or bool(old and (old.visibility == "counted" or change.how != "-"))

    def edit(self, sheets: Sequence[Character], line: str, visibility: Visibility | None) -> None:
        wanted = changes.read_changes(line, self.known(sheets[0]), is_old=self.t.is_old_move)
        if not self.t.is_old_move:
            unclear_edits.check(line, wanted, self.known(sheets[0]))
        self.t.spend(STEPS_FOR_A_CHANGE * len(wanted) * len(sheets))
        for change in wanted:
            try:
                self._apply(sheets, change, visibility)
            except Refusal as refusal:
                if not self.has_read_a_roll:
                    raise
                # A refusal would now tell of dice that nobody was shown.
                self.t.notice(
                    self.seat, "The dice stand, but your changes stop at {}: {}", change.name, str(refusal)
                )
                return
        report.edited(self.t, self.seat, [change.name for change in wanted], self.known(sheets[0]))

    def _apply(self, sheets: Sequence[Character], change: Change, visibility: Visibility | None) -> None:
        blind = [sheet for sheet in sheets if self._is_blind(sheet, change, visibility)]
        blind_ids = {sheet.id for sheet in blind}
        seen = [sheet for sheet in sheets if sheet.id not in blind_ids]
        olds = [self._field_for(change, sheet) for sheet in seen]
        edited = [changes.as_edited(change, old) for old in olds]
        sums = [changes.is_arithmetic(change, old) for old in edited]
        in_public = any(
            not sheet.hidden and visibility_of(sheet, old, visibility) == "public"
            for sheet, old in zip(seen, olds, strict=True)
        )
        readers = (
            None if in_public else list(dict.fromkeys([self.seat, *(sheet.keeper for sheet in sheets), GM]))
        )
        needs_amount = any(sums) or (blind and (change.is_amount or change.how == "="))
        amount, why = self._amount(change, readers) if needs_amount else (0, "")
        remarks = []
        for sheet, old, start, is_sum in zip(seen, olds, edited, sums, strict=True):
            said = "" if not is_sum else why if old else " (new)"
            if old and is_sum and (hurt := self._as_damage(sheet, old, change, amount)):
                new, said, is_overdrawn = hurt[0], text("{}{}", said, hurt[1]), False
            else:
                new = (
                    self._with_amount(change, start, amount) if is_sum else changes.with_words(change, start)
                )
                is_overdrawn = is_sum and amounts.is_overdrawn(change, start, new)
            new.visibility = visibility_of(sheet, old, visibility)
            self.put(sheet, old, new, text("{}, overdrawn", said) if is_overdrawn else said)
            remarks += [remark] if (remark := amounts.stale_bonus(start, new)) else []
        for remark in remarks[:1]:
            self.t.notice(self.seat, "{}", remark)
        for sheet in blind:
            self._apply_blind(sheet, change, amount, why)

    def _as_damage(
        self, sheet: Character, old: Field, change: Change, amount: int
    ) -> tuple[Field, str] | None:
        """The new Hp, and a remark. None for an edit that is no damage."""
        if not self.harm or change.how != "-" or old is not hit_points.of(sheet):
            return None
        was, done = old.amount, self.harm(self.t, sheet, min(amount, fields.LARGEST))
        if done.before is None:
            return None
        new, old.amount = replace(old), was
        temp = hit_points.number(sheet, "temp hp")
        is_told = done.absorbed and temp and temp.visibility in ("public", old.visibility)
        return new, f", of which Temp Hp takes {done.absorbed}" if is_told else ""

    def _field_for(self, change: Change, sheet: Character) -> Field | None:
        known = self.known(sheet)
        if exact := fields.named(known, change.name):
            self.t.spend(len(exact.items) // 5)
            return exact
        self.t.spend(0 if change.how in ":=" else fields.steps_to_search(known))
        return changes.field_for(change, known, sheet.name)

    def _with_amount(self, change: Change, old: Field | None, amount: int) -> Field:
        new = amounts.with_amount(change, old, amount)
        if new.amount and abs(new.amount) > fields.LARGEST:
            if not self.has_rolled:
                raise Refusal(f"A field's number stops at {fields.LARGEST:,}.")
            new.amount = fields.LARGEST if new.amount > 0 else -fields.LARGEST
            self.t.notice(self.seat, "A field's number stops at {}, so that is kept.", f"{fields.LARGEST:,}")
        return new

    def _apply_blind(self, sheet: Character, change: Change, amount: int, why: Piece) -> None:
        """Always announced and never refused, since a refusal would be a peek that nobody saw."""
        old = fields.named(sheet.fields, change.name)
        try:
            old = old or changes.field_for(change, [], sheet.name)
            start = changes.as_edited(change, old)
            is_sum = changes.is_arithmetic(change, start)
            new = self._with_amount(change, start, amount) if is_sum else changes.with_words(change, start)
            fields.check_size([new, *(field for field in sheet.fields if field is not old)])
        except Refusal:
            self.t.tell(
                sheet.keeper,
                "**{}** The GM's edit does not fit {}, so nothing changes.",
                sheet.name,
                change.name,
                topic=EventTopic.FIELD_CHANGED,
                subject=sheet.id,
                outcome="failure",
            )
            self.hint(sheet)
        else:
            new.visibility = old.visibility if old else "private"
            self.put(sheet, old, new, why if is_sum and old else "")
        self.t.notice(self.seat, "Only {} is told the result, since you hold a seat.", sheet.name)

    def _amount(self, change: Change, readers: list[SeatId] | None) -> tuple[int, Piece]:
        """One roll serves every target, as a fireball does."""
        sign = {"+": "+", "-": "−"}.get(change.how, "")
        if literal := change.literal:
            return literal.amount or 0, text(" ({}{})", sign, fields.value_of(literal))

        def read(name: str) -> str:
            value = rolling.read_field(self.t, self.seat, name)
            self.has_read_a_roll |= self.has_rolled
            return value

        outcome = notation.roll_line(
            self.t,
            rolling.read_single(self.t, typed.normalise(change.value), read),
            key=RollKey.FIELD_OR_TABLE,
            by=self.seat,
            audience=readers,
            label=change.name,
            room=rolling.ROOM_FOR_A_ROLL,
        )
        self.has_rolled = True
        self._say(
            readers,
            text("**Roll** {}", outcome.results[0]),
            topic=EventTopic.FIELD_ROLL,
            subject=self.seat,
            weight="routine",
            facts={"roll": facts.total(outcome)},
        )
        for note in outcome.notes:
            self._say(readers, note, topic=EventTopic.DICE_NOTE, weight="routine", facts={"note": note})
        return outcome.totals[0], f" ({sign}{max(0, outcome.totals[0])})" if sign else ""

    def _say(self, readers: list[SeatId] | None, line: Text, **meaning: Unpack[Meaning]) -> None:
        if readers:
            self.t.tell(readers, "{}", line, **meaning)
        else:
            self.t.log("{}", line, **meaning)

    def put(self, sheet: Character, old: Field | None, new: Field | None, why: Piece = "") -> None:
        """Swaps one field for another. Either may be None."""
        at = next((at for at, field in enumerate(sheet.fields) if field is old), len(sheet.fields))
        if new and sheet.id == COUNTERS and new.amount is None:
            raise Refusal("A counter holds a number, as in Doom 3, or a clock, as in Alarm 0/6.")
        if new and not (
            old and (old.name, old.items, old.visibility) == (new.name, new.items, new.visibility)
        ):
            unseen = self._is_unseen(sheet, new)
            fields.check_size(
                [*(field for field in self.known(sheet) if field is not old), *([] if unseen else [new])]
            )
        sheet.fields[at : at + 1] = [new] if new else []
        in_public = not sheet.hidden and all(field.visibility == "public" for field in (old, new) if field)
        if old and new:
            began = old.amount if old.before is None else old.before
            new.before = began if in_public else None
            new.highest = old.highest
        topic = _topic(sheet, old, new)
        difference = _difference(old, new)
        if in_public:
            beat, told = _told(sheet, old, new, difference, why)
            self.t.log(
                "**{}** {}{}",
                sheet.name,
                difference,
                why,
                topic=topic,
                subject=sheet.id,
                beat=beat,
                facts=told,
            )
            return
        line = text("**{}** {}{}", sheet.name, difference, why)
        if self._is_unseen(sheet, old or new):
            self.t.tell(sheet.keeper, "{}", line, topic=topic, subject=sheet.id)
        else:
            self.tell_privately(sheet, line, topic)
        self._log_public_part(sheet, old, new)

    def _log_public_part(self, sheet: Character, old: Field | None, new: Field | None) -> None:
        before, after = (next(iter(fields.concealed([field] if field else [])), None) for field in (old, new))
        if sheet.hidden or not (before or after):
            self.hint(sheet)
            return
        self.t.reveal(DrawKey.FIELD)
        shown = after or before
        assert shown
        # From what everyone saw, as a private field that is now counted must look like a new one.
        topic = EventTopic.FIELD_HIDDEN if new and not after else _topic(sheet, before, after)
        if after:
            was = text("{} → ", fields.public_face(before)) if before and before != after else ""
            change = text("{}: {}{}", shown.name, was, fields.public_face(after))
        else:
            change = text("{} is {}.", shown.name, "now private" if new else "removed")
        told = _owner(sheet) | {"change": change}
        self.t.log("**{}** {}", sheet.name, change, topic=topic, subject=sheet.id, facts=told)

    def tell_privately(self, sheet: Character, line: Text, topic: EventTopic) -> None:
        self.t.tell(list(dict.fromkeys([self.seat, sheet.keeper])), "{}", line, topic=topic, subject=sheet.id)

    def hint(self, sheet: Character) -> None:
        """Whose sheet it was could give a role away. A GM with no seat prepares NPCs unannounced."""
        if not self.hinted and (sheet.is_player or self.seat != GM):
            self.t.log(
                "**Private** A field changes, out of sight.",
                topic=EventTopic.OUT_OF_SIGHT,
                weight="routine",
                beat="field",
                facts={},
            )
            self.hinted = True


def visibility_of(sheet: Character, old: Field | None, asked: Visibility | None) -> Visibility:
    """A field stays as private as it was. The GM's own sheet is for notes, so its fields start private."""
    return asked or (old.visibility if old else "private" if sheet.id == GM else "public")


def _topic(sheet: Character, old: Field | None, new: Field | None) -> EventTopic:
    if sheet.id == COUNTERS:
        return EventTopic.COUNTER
    if old and new:
        return EventTopic.FIELD_CHANGED
    return EventTopic.FIELD_ADDED if new else EventTopic.FIELD_REMOVED


def _owner(sheet: Character) -> dict[str, Piece]:
    return {"who": sheet.name} if sheet.id == COUNTERS else facts.of_sheet(sheet)


def _told(
    sheet: Character, old: Field | None, new: Field | None, difference: Text, why: Piece
) -> tuple[str, dict[str, Piece]]:
    """The beat and the facts of a public change. A number that moves has lines of its own."""
    if not old or not new or old.amount is None or new.amount is None or old.amount == new.amount:
        return "", _owner(sheet) | {"change": text("{}{}", difference, why)}
    change = text("{} → **{}**{}", fields.figure(old), fields.value_of(new), why)
    told: dict[str, Piece] = {**_owner(sheet), "field": new.name, "now": fields.figure(new), "change": change}
    return "up" if new.amount > old.amount else "down", told


def _difference(old: Field | None, new: Field | None) -> Text:
    field = new or old
    assert field
    if not new:
        return text("{} is removed.", field.name)
    if (
        not old
        or not fields.count_of(old)
        or (old.amount is None and fields.value_of(old) == fields.value_of(new))
    ):
        return text("{}: {}", new.name, fields.value_of(new) if fields.count_of(new) else "empty")
    if old.amount is None and new.amount is None:
        if (added := new.items[len(old.items) :]) and new.items[: len(old.items)] == old.items:
            return text("{} gains {}", new.name, join(added))
        gained, lost = Counter(new.items) - Counter(old.items), Counter(old.items) - Counter(new.items)
        if lost and not gained:
            return text("{} loses {}", new.name, join(lost.elements()))
        if lost and lost.total() < len(old.items):
            return text("{} {} → {}", new.name, join(lost.elements()), join(gained.elements()))
    after = fields.value_of(new) if fields.count_of(new) else "empty"
    was = fields.figure(old) if old.amount is not None and old.items == new.items else fields.value_of(old)
    return text("{} {} → {}", new.name, was, after)
