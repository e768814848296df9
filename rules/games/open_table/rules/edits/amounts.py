"""Arithmetic on a field's number, and on the other coins that it holds."""

import re

from msgspec.structs import replace

from rules.games.open_table.rules.edits.changes import Change
from rules.games.open_table.rules.sheet import field_names, fields, values
from rules.games.open_table.state import Field
from rules.kit import Refusal, Text, UserText, text


def with_amount(change: Change, old: Field | None, amount: int) -> Field:
    new = replace(old, layout="line") if old else Field(change.name)
    if new.amount is None:
        new.items = literal.items if (literal := change.literal) else []
    elif change.how != "=" and (coin := _other_coin(change, new)):
        return _with_other_coin(change, new, coin, max(0, amount))
    start = new.amount or 0
    new.amount = {"+": start + max(0, amount), "-": start - max(0, amount)}.get(change.how, amount)
    if new.most is not None and change.how != "=":
        new.amount = max(min(0, start), min(new.amount, max(new.most, start)))
    return new


def _other_coin(change: Change, field: Field) -> str:
    own, given = fields.coin_of(field), change.coin
    return given if own and given != own and not change.is_old else ""


def _with_other_coin(change: Change, field: Field, coin: str, amount: int) -> Field:
    """Games differ in how many of one coin make another, so each kind is counted apart."""
    items = list(field.items) or [UserText.builtin(fields.coin_of(field))]
    purses = [values.read_value(field.name, item) for item in items]
    at = next((at for at, p in enumerate(purses) if at and p.amount is not None and _is_of(p, coin)), None)
    left = (0 if at is None else purses[at].amount or 0) + (amount if change.how == "+" else -amount)
    if at is None and change.how == "-":
        raise Refusal(
            f"{field.name} is in {fields.coin_of(field)}, and holds no {coin}. "
            f"Change a coin first, as in {field.name} -1, {field.name} +10 {coin}"
        )
    at = len(items) if at is None else at
    items[at : at + 1] = [UserText(f"{left} {coin}")] if left else []
    return replace(field, items=items)


def _is_of(purse: Field, coin: str) -> bool:
    return bool(purse.items) and values.coin_in(purse.items[0]) == coin


def stale_bonus(old: Field | None, new: Field) -> Text | None:
    """A remark for whoever changes a score and leaves its bonus. Games differ on what that should be."""
    if not old or new.amount is None or old.amount == new.amount or old.items != new.items:
        return None
    bonus, usual = values.bonus_of(new), values.usual_bonus(new.amount)
    if bonus in (None, usual) or not field_names.is_ability(new.name):
        return None
    edit = text("{}: {} ({})", new.name, new.amount, f"{usual:+}")
    return text("Rolls still add {}. To change that too, set {}", f"{bonus:+}", edit)


def is_overdrawn(change: Change, old: Field | None, new: Field) -> bool:
    """Of money and other stores. A bonus, or a number with no unit, may well be below 0."""
    is_store = bool(fields.coin_of(new) or new.items) and not new.signed and values.bonus_of(new) is None
    if not (old and is_store and change.how == "-"):
        return False
    if old.amount == new.amount:
        return any(re.match("-[0-9]", item) for item in new.items if item not in old.items)
    return (new.amount or 0) < 0
