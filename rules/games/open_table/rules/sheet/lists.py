"""Adds to a field's list and takes from it, counting such things as `Potion x2` and `20 arrows`."""

import re
from collections.abc import Sequence

from rules.games.open_table.rules.sheet import values
from rules.kit import Option, Refusal, UserText, closest, listing, quote, typed

_BARE_COUNT = re.compile(
    rf"([0-9]{{1,9}}) (?!(?:{values.MEASURES})\b)([^\W0-9].*)|(.+?) ?(?:\(([0-9]{{1,9}})\)|: ([0-9]{{1,9}}))",
    re.IGNORECASE,
)


def counted(item: str) -> tuple[str, int | None]:
    name, count = typed.split_count(item)
    if count is None and (found := _BARE_COUNT.fullmatch(item)):
        return found[2] or found[3], int(found[1] or found[4] or found[5])
    return name, count


def _recounted(item: str, count: int) -> UserText:
    name, _ = counted(item)
    if count == 1 and typed.split_count(item)[1] is not None:
        return UserText(name)
    before, _, after = item.partition(name)
    before, after = (re.sub(r"\d+", str(count), part) for part in (before, after))
    return UserText(f"{before}{name}{after}")


def add(items: list[UserText], item: str) -> None:
    name, count = counted(item)
    for at, held in enumerate(items):
        if held[: len(name) + 14].casefold().find(name.casefold()) < 0:
            continue
        held_name, held_count = counted(held)
        if held_count is not None and held_name.casefold() == name.casefold():
            items[at] = _recounted(held, held_count + (1 if count is None else count))
            return
    items.append(UserText(item))


def take(items: list[UserText], item: str, field: str) -> None:
    """One is taken, unless a count is given."""
    name, count = counted(item)
    found = closest(item, [Option(held) for held in items])[1]
    if len(found) == 1 and found[0].value.casefold() == item.casefold():
        items.remove(UserText(found[0].value))
        return
    matches = _matching(items, name)
    if not matches and count is not None and len(found) == 1:  # The number is part of its name.
        matches, count = [UserText(found[0].value)], None
    if len({counted(held)[0].casefold() for held in matches}) != 1:
        choices = [Option(held[:40]) for held in matches or items]
        names = f"Choose from {listing(choices)}." if items else "It is empty."
        raise Refusal(f"{quote(item)} is not one thing in {field}. {names}")
    wanted, counts = 1 if count is None else count, [counted(held)[1] for held in matches]
    if wanted > (in_all := sum(1 if each is None else each for each in counts)) and count is not None:
        raise Refusal(f"{field} holds {in_all} of {quote(counted(matches[0])[0])}, so {wanted} cannot go.")
    for held, held_count in zip(matches, counts, strict=True):
        has, at = 1 if held_count is None else held_count, items.index(held)
        if wanted > 0:
            items[at : at + 1] = [_recounted(held, has - wanted)] if has > wanted else []
        wanted -= has


def add_exactly(items: list[UserText], name: UserText, count: int) -> None:
    """A number in `name` is no count."""
    at = next((at for at, held in enumerate(items) if counted(held)[0].casefold() == name.casefold()), None)
    had = 0 if at is None else counted(items[at])[1]
    if at is not None and had is not None:
        items[at] = _recounted(items[at], had + count)
    elif at is not None:
        items[at] = UserText(f"{items[at]} x{count + 1}")
    else:
        items.append(UserText(f"{name} x{count}") if count > 1 else name)


def take_exactly(items: list[UserText], name: str, count: int) -> None:
    """From the first entry of that name that has as many."""
    for at, held in enumerate(items):
        held_name, held_count = counted(held)
        if held_name == name and (left := (1 if held_count is None else held_count) - count) >= 0:
            items[at : at + 1] = [_recounted(held, left)] if left else []
            return


def holds(items: Sequence[UserText], item: str) -> bool:
    return bool(_matching(items, counted(item)[0]))


def _matching(items: Sequence[UserText], name: str) -> list[UserText]:
    names = [counted(held)[0] for held in items]
    options = [Option(each) for each in dict.fromkeys(names)]
    singular = re.sub(r"(?<=[hsx])es\b|s\b", "", name)
    found = {option.value for option in closest(name, options)[1] or closest(singular, options)[1]}
    return [held for held, each in zip(items, names, strict=True) if each in found]
