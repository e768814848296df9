"""Moves coins and things from one sheet to another."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.games.open_table.rules import systems
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import fields, hit_points, lists
from rules.games.open_table.state import Character, Field, TabletopMove, Visibility
from rules.games.open_table.upkeep.belongings import coins, things
from rules.games.open_table.upkeep.belongings.things import Thing
from rules.kit import GM, Piece, Refusal, SeatId, Text, UserText, join, quote, text


@dataclass
class Gift:
    t: TabletopMove
    seat: SeatId
    giver: Character
    taker: Character
    is_secret: bool = False  # Neither end of it is in sight of the table.
    details: list[Piece] = field(default_factory=list)  # Public.
    remarks: list[Piece] = field(default_factory=list)  # For whoever gave it.

    @property
    def _held(self) -> list[Field]:
        return people.readable(self.seat, self.giver)

    def _lands_as(self, source: Field | None) -> Visibility:
        """For a new field. A player's secret stays one, but loot from a foe does not."""
        is_closed = self.taker.is_npc and not (self.taker.ally or people.readable(None, self.taker))
        if self.taker.id == GM or is_closed:
            return "private"
        return source.visibility if source and self.giver.is_player else "public"

    def _show(self, sheet: Character, changed: Field, name: Piece, was: int, now: int) -> None:
        if changed.visibility == "public" and not sheet.hidden:
            self.details.append(text("{}: {} {} → {}", sheet.name, name, was, now))

    def _note_ends(self, source: Field | None, target: Field) -> None:
        from_sight = source is not None and source.visibility == "public" and not self.giver.hidden
        self.is_secret = not from_sight and target.visibility != "public" and source is not None

    def pay(self, coin: str, count: int, *, from_nowhere: bool) -> None:
        held, source = coins.purses(self._held), None
        if not from_nowhere:
            moved = coins.payment(held, coin, count, may_change=systems.of(self.t) != systems.NONE)
            source = next(purse.field for purse in held if moved.get(purse.coin, 0) < 0)
            for kind, number in sorted(moved.items(), key=lambda pair: pair[1]):
                self._add_coins(self.giver, held, kind, number, source.visibility)
            if moved != {coin: -count}:
                changed = join(f"{number:+} {kind}" for kind, number in moved.items())
                if all(purse.field.visibility == "public" for purse in held) and not self.giver.hidden:
                    self.details.append("change is made")
                else:
                    self.remarks.append(text("change is made: {}", changed))
        target = self._add_coins(
            self.taker, coins.purses(self.taker.fields), coin, count, self._lands_as(source)
        )
        self._note_ends(source, target)

    def _add_coins(
        self, sheet: Character, held: list[coins.Purse], coin: str, number: int, visibility: Visibility
    ) -> Field:
        own = sorted((p for p in held if p.coin == coin), key=lambda p: p.field.visibility != "public")
        if not own:
            made = Field(self._free_name(sheet, coins.NAMES[coin]), amount=0, visibility=visibility)
            made.items = [] if coins.kind_of(made.name) else [UserText.builtin(coin)]
            sheet.fields.append(made)
            own = [coins.Purse(made, coin, 0)]
        for purse in own:
            if step := number if number > 0 else max(number, -max(0, purse.amount)):
                self._show(sheet, purse.field, coin, purse.amount, _bounded(purse.amount + step))
                purse.set(sheet, purse.amount + step)
                number -= step
        return own[0].field

    @staticmethod
    def _free_name(sheet: Character, name: str) -> UserText:
        made = name if isinstance(name, UserText) else UserText.builtin(name)
        while fields.named(sheet.fields, made):
            made = UserText(f"Other {made}")
        return made

    def hand_over(self, found: Sequence[Thing], count: int) -> None:
        """`found` is every heap of one thing that the giver has."""
        first, in_all = found[0], sum(max(0, thing.count) for thing in found)
        if count > in_all:
            raise Refusal(f"{self.giver.name} has {in_all} of {quote(first.name)}, so {count} cannot go.")
        attached, owed = things.attached(self._held, first), count
        for thing in found:
            if taken := min(owed, max(0, thing.count)):
                self._take(thing, taken)
                owed -= taken
        if first.kept_as != "line":
            self.receive(first.name, count, first)
        for line in attached:
            self._pass_line(line, stays=count < in_all, is_the_gift=first.kept_as == "line")

    def _take(self, thing: Thing, count: int) -> None:
        if thing.kept_as == "number":
            self._show(self.giver, thing.field, thing.name, thing.count, thing.count - count)
            hit_points.change(self.giver, thing.field, thing.count - count)
        elif thing.kept_as == "entry":
            lists.take_exactly(_as_list(thing.field), thing.name, count)

    def receive(self, name: UserText, count: int, thing: Thing | None = None) -> None:
        """It joins what the taker has of it. Else a number stays a number, and an entry goes in a bag."""
        source = thing.field if thing else None
        lands_as = self._lands_as(source)
        keeps_secret = lands_as != "public" and self.giver.is_player and self.taker.is_player
        open_to = [f for f in self.taker.fields if not (keeps_secret and f.visibility == "public")]
        open_to.sort(key=lambda f: f.visibility != "public")
        same = [t for t in things.carried(open_to) if things.singular(t.name) == things.singular(name)]
        if same and same[0].kept_as == "number":
            target = same[0].field
            self._add_number(target, count)
        elif not same and thing and thing.kept_as == "number":
            target = Field(self._free_name(self.taker, name), thing.field.items[:1], 0, visibility=lands_as)
            self.taker.fields.append(target)
            self._add_number(target, count)
        else:
            target = same[0].field if same else self._bag(open_to, source, lands_as)
            lists.add_exactly(_as_list(target), same[0].name if same else name, count)
        self._note_ends(source, target)

    def _add_number(self, target: Field, count: int) -> None:
        was = target.amount or 0
        self._show(self.taker, target, target.name, was, _bounded(was + count))
        hit_points.change(self.taker, target, was + count)
        target.most = target.most and max(target.most, was + count)

    def _bag(self, open_to: list[Field], source: Field | None, lands_as: Visibility) -> Field:
        bags = [f for f in open_to if things.is_bag(f.name) and things.entries(f) is not None]
        namesake = source and fields.named((f for f in open_to if things.entries(f) is not None), source.name)
        general = (
            bag for bag in bags if bag.name.casefold() not in ("weapons", "potions", "scrolls", "tools")
        )
        if found := namesake or next(general, None):
            return found
        # A private list's name is as secret as what it holds.
        name = source.name if source and source.visibility == "public" and not self.giver.hidden else "Gear"
        self.taker.fields.append(Field(self._free_name(self.taker, name), visibility=lands_as))
        return self.taker.fields[-1]

    def _pass_line(self, line: Field, *, stays: bool, is_the_gift: bool) -> None:
        own = fields.named(self.taker.fields, line.name)
        lands_as = "private" if self.is_secret else self._lands_as(line)
        copy = replace(line, items=list(line.items), before=None, visibility=lands_as)
        if is_the_gift and line.most is None:
            self._note_ends(line, copy)
            if own and own.visibility == "public":
                raise Refusal(f"{self.taker.name} has a line called {line.name} already.")
        if not stays:
            self.giver.fields = [each for each in self.giver.fields if each is not line]
        if not own:
            self.taker.fields.append(copy)
        if line.most is None and (not own or own.visibility != "public"):
            self.remarks.append(
                text("its line goes too, numbers and all, which may need changing for {}", self.taker.name)
            )


def _as_list(held: Field) -> list[UserText]:
    held.items, held.amount, held.before = things.entries(held) or [], None, None
    return held.items


def _bounded(number: int) -> int:
    if number > fields.LARGEST:
        raise Refusal(f"A field's number stops at {fields.LARGEST:,}.")
    return number


def worded(name: Piece, count: int) -> Text:
    return text("{} ×{}", name, count) if count > 1 else text("{}", name)
