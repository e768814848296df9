"""A commit whose input has been erased cannot be run again, so the change that it made is made again."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.store.blobs.texts import is_erased, payload
from bot.store.loaded_game import LoadedGame
from bot.store.packs import file_of
from bot.store.records import NOBODY, Entry
from bot.store.store import Store
from rules.engine import Refusal, codec, runner

_CANNOT = "it rests on words that have been erased."


def has_erased_input(game: LoadedGame, entry: Entry) -> bool:
    match entry.input:
        case runner.Move(orders=orders):
            return any(
                is_erased(part) for order in orders for parts in order.typed.values() for part in parts
            )
        case runner.Edit(value=value):
            return is_erased(value)
        case runner.UsePack(pack=pack):
            return file_of(pack) in game.meta.erased_packs
    return False


async def repeat_effect(store: Store, game: LoadedGame, old: Entry, *, is_overridden: bool) -> Entry:
    """Refused if the override has changed anything that the commit changed."""
    if is_overridden:
        raise Refusal(_CANNOT)
    then, states = game.trial_copy(), []
    for number in (old.parent, old.number):
        await store.games.check_out(then, number)
        # Encoded again, in case it was stored in an older format.
        states.append(msgspec.json.decode(payload(then.texts.encode(then.current.position, NOBODY))))
    game.texts.known = then.texts.known | game.texts.known
    merged = _merged(states[0], states[1], msgspec.json.decode(payload(game.snapshot.state)))
    try:
        position = codec.decode(game.ruleset, msgspec.json.encode(merged), game.texts.recall)
    except msgspec.ValidationError:
        raise Refusal(_CANNOT) from None
    g = game.current.with_position(position)
    if any(game.ruleset.problems(g)):
        raise Refusal(_CANNOT)
    return game.append(replace(old), g)


def _merged(before: Any, after: Any, now: Any) -> Any:
    """`now`, with the changes that lead from `before` to `after`."""
    if before == after:
        return now
    if before == now:
        return after
    if all(isinstance(each, dict) for each in (before, after, now)):
        parts = {key: _merged(*(each.get(key, ...) for each in (before, after, now))) for key in now | after}
        return {key: part for key, part in parts.items() if part is not ...}
    if all(isinstance(each, list) for each in (before, after, now)) and len(now) == len(before) <= len(after):
        return [*map(_merged, before, after, now), *after[len(before) :]]
    raise Refusal(_CANNOT)
