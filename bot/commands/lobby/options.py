"""Reads and completes the options of `/game new`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from bot.commands.framework.context import Context
from bot.commands.lobby import table_options
from bot.referee.timing import times
from bot.store.loaded_game import LoadedGame
from bot.store.records import Pace, Person
from rules import catalog
from rules.engine import AnyRuleset, GameOption, Option, Refusal
from rules.engine.legal import YES_NO
from rules.engine.names import find, quote, suggest
from rules.engine.typed.lists import split_at_every_mark
from rules.engine.typed.normalise import normalise

MOST_INVITED = 25


def options_of(ruleset: AnyRuleset) -> Sequence[GameOption]:
    return *ruleset.options, *table_options.offered(ruleset)


def _ruleset(typed: object) -> AnyRuleset:
    return catalog.ruleset(find(str(typed or ""), catalog.names(), "ruleset"))


async def complete_scenario(ctx: Context, typed: str, others: Mapping[str, Any]) -> Sequence[Option]:
    rulesets = (
        [_ruleset(others["ruleset"])] if others.get("ruleset") else map(catalog.ruleset, catalog.names())
    )
    return suggest(typed, [scenario for ruleset in rulesets for scenario in ruleset.scenarios])


async def complete_options(ctx: Context, typed: str, others: Mapping[str, Any]) -> Sequence[Option]:
    known = options_of(_ruleset(others.get("ruleset")))
    return _settings_like(typed, known, {option.name: option.values[0] for option in known})


async def complete_table_options(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    game = await ctx.look()
    return _settings_like(typed, changeable(game), table_options.values(game.meta))


def changeable(game: LoadedGame) -> list[GameOption]:
    """By `/gm options`. A rule that takes typed text may still change in the lobby."""
    typed = () if game.current.started else (option for option in game.ruleset.options if option.read)
    return [*typed, *table_options.offered(game.ruleset)]


def _settings_like(typed: str, known: Sequence[GameOption], now: Mapping[str, str]) -> Sequence[Option]:
    earlier, _, last = typed.rpartition(",")
    settings = [Option(f"{o.name}={v}", note=o.help) for o in known for v in o.values if v != now.get(o.name)]
    found = [
        Option(f"{earlier}, {o.value}" if earlier else o.value, note=o.note) for o in suggest(last, settings)
    ]
    name, _, value = (_settings(typed, known) or [""])[-1].partition("=")
    for option in known:
        if option.read and option.name == name.strip().casefold() and value.strip() not in option.values:
            with suppress(Refusal):
                read_value(option, value.strip())
                return [Option(typed.strip()), *found]  # So that the first tap keeps what was typed.
    return found


def _settings(typed: str, known: Sequence[GameOption]) -> list[str]:
    """A value that takes any text may hold commas, so it runs up to the next option's name."""
    by_name, settings = {option.name: option for option in known}, list[str]()
    next_setting = rf"(?<=\S) +(?=(?:{'|'.join(map(re.escape, by_name))})=)"
    for part in split_at_every_mark(re.sub(next_setting, ", ", normalise(typed), flags=re.IGNORECASE)):
        before = by_name.get(settings[-1].partition("=")[0].strip().casefold()) if settings else None
        if before and before.read and "=" not in part and part.casefold() not in by_name:
            settings[-1] += f", {part}"
        else:
            settings.append(part)
    return settings


async def complete_pace(ctx: Context, typed: str, _: Mapping[str, Any]) -> Sequence[Option]:
    return suggest(
        typed, [Option(name, note=times.describe(Pace(length))) for name, length in times.PACES.items()]
    )


def read_options(ruleset: AnyRuleset, typed: str) -> tuple[dict[str, str], str | None]:
    """The ruleset's options and the table's, then the text of `invite`."""
    known = {option.name: option for option in options_of(ruleset)}
    invite = re.search(r"\binvite\s*=\s*(.*?)(?=[,;]\s*[\w -]+=|$)", typed, re.IGNORECASE)
    chosen = {}
    for setting in _settings(typed.replace(invite[0], "") if invite else typed, list(known.values())):
        name, equals, value = setting.partition("=")
        option = known[find(name.strip(), known, f"option of {ruleset.title}")]
        chosen[option.name] = read_value(option, value.strip() if equals or option.read else "on")
    return chosen, invite[1] if invite else None


def read_value(option: GameOption, typed: str) -> str:
    if option.read:
        if not typed:
            raise Refusal(f"{option.name} needs a value, after an equals sign. {option.help}.")
        return typed if typed in option.values else option.read(typed)
    switch = {"on": YES_NO[0], "off": YES_NO[1]}
    values = [
        Option(v, aliases=(switch[v].value, *switch[v].aliases) if v in switch else ()) for v in option.values
    ]
    return find(typed, values, f"value of {option.name}")


async def read_invited(ctx: Context, typed: str) -> list[Person]:
    accounts = ctx.frontend.read_people(typed)
    if not 0 < len(accounts) <= MOST_INVITED:
        raise Refusal(
            f"invite takes 1 to {MOST_INVITED} people, each picked as an @mention, not {quote(typed)}."
        )
    return [await ctx.store.people.find(account.address, account.name) for account in accounts]
