"""The GM's Set up screen: the scenario, options and pace of a game that has not begun."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.commands.framework.context import Context, need_gm
from bot.commands.framework.reply import Reply
from bot.commands.lobby import table_options
from bot.commands.lobby.options import options_of, read_value
from bot.commands.panel.param_picker import MORE, page_of
from bot.documents.blocks import Card, Controls, Document, Heading, Paragraph, Part, SmallPrint
from bot.documents.controls import Field, Form, Menu, Row
from bot.documents.tokens import Token, tag
from bot.referee import lobby, moves, posting
from bot.referee.timing import phase_clock, times
from bot.store.loaded_game import LoadedGame
from bot.store.records import NOBODY, Pace
from rules.engine import GM, GameOption, Option, Refusal, Text, runner, text

LONGEST_VALUE = 1000
_PACE_LINES = {
    "live": "for a table that is online together",
    "daily": "for one visit a day",
    "relaxed": "for a visit every few days",
    "off": "the game waits for as long as it takes",
}


async def tapped(ctx: Context, game: LoadedGame, token: Token, values: Sequence[str]) -> Reply:
    """A menu's token has its name as the detail, and its page as the stamp."""
    _need_open(game)
    menu, page = token.detail, token.stamp
    if not values or menu not in _MENUS:
        return _screen(game)
    if values[0] == MORE:
        return _screen(game, pages={menu: page + 1})
    for option in options_of(game.ruleset):
        if option.read and values[0] == tag(f"{option.name}="):
            now = _value(game, option)
            field = Field("value", _label(option), LONGEST_VALUE, value=now, hint=option.help)
            return Reply(form=Form(str(Token("setup", game.id, 0, option.name)), "Set up", [field]))
    offered, change = _MENUS[menu]
    async with ctx.change(gm=True) as game:
        _need_open(game)
        if game.id != token.game_id:
            raise Refusal("That menu belongs to an earlier game. Tap Set up in the new lobby.")
        choice = next((each for each in offered(game) if tag(each.value) == values[0]), None)
        choice = None if choice and choice.default else choice
        if choice:
            change(game, choice.value)
            posting.flush(game)
    return _screen(game, "" if choice else "Nothing changed. This is how it stands now.", {menu: page})


async def typed(ctx: Context, token: Token, value: str) -> Reply:
    """The form of an option that takes any text. Its token's detail is the option's name."""
    async with ctx.change(gm=True) as game:
        _need_open(game)
        option = next((each for each in options_of(game.ruleset) if each.name == token.detail), None)
        if game.id != token.game_id or not option:
            raise Refusal("That form belongs to an earlier game. Tap Set up in the new lobby.")
        set_option(game, f"{option.name}={read_value(option, value.strip())}")
        posting.flush(game)
    return _screen(game)


async def take_offer(ctx: Context, game: LoadedGame, token: Token) -> Reply:
    """The lobby's own button for a setting that it recommends. Its screen can take that back."""
    reply = await tapped(ctx, game, replace(token, detail="option"), [tag(token.detail)])
    return replace(reply, in_place=False)


def _need_open(game: LoadedGame) -> None:
    if game.over:
        raise Refusal("This game is over. /game new starts another.")
    need_gm(game)
    if game.current.started:
        raise Refusal(
            "The game has started, so its set-up is fixed. /gm pace and /gm options change what is not a rule."
        )


def _screen(game: LoadedGame, notice: str = "", pages: dict[str, int] | None = None) -> Reply:
    shown = lobby.summary(game)
    blocks: list[Part] = [Heading(text("Set up {}", game.title)), Paragraph(notice)]
    if shown.scenario:
        blocks += [Paragraph(text("📖 **{}**", shown.scenario))]
        blocks += [SmallPrint(shown.about)] if shown.about else []
    blocks += _menu(game, "scenario", "Change the scenario", pages)
    blocks += [Paragraph(text("⏱️ **Pace** {}", shown.pace)), *_menu(game, "pace", "Change the pace", pages)]
    blocks.append(Paragraph(text("⚙️ **Options**")))
    for option in options_of(game.ruleset):
        blocks.append(SmallPrint(text("**{}: {}** · {}", _label(option), _value(game, option), option.help)))
    blocks += _menu(game, "option", "Change an option", pages)
    return Reply(Document([Card([], blocks, game.ruleset.story().colour)], game.people), in_place=True)


def _menu(game: LoadedGame, name: str, prompt: str, pages: dict[str, int] | None) -> list[Part]:
    offered, page = _MENUS[name][0](game), (pages or {}).get(name, 0)
    if len(offered) < 2:
        return []
    # None is ticked, so that the menu shows its prompt. The lines above it say what is chosen.
    choices, more = page_of(
        [replace(o, value=tag(o.value), label=o.name, default=False) for o in offered], page
    )
    row: Row = Menu(str(Token("setup", game.id, page, name)), prompt, choices + more)
    return [Controls([row])]


def _announce(game: LoadedGame, change: Text) -> None:
    """Those who joined on other terms get a post. Until then, the card is enough."""
    note = posting.note_gm(game, "{}", change)
    if all(seat.person in (game.actor, NOBODY) for seat in game.meta.seats.values()):
        lobby.tell_on_card(game, note)


def _configure(game: LoadedGame, scenario: str, options: dict[str, str]) -> None:
    moves.commit(game, GM, runner.Configure(scenario, options), by="gm", author=game.actor)


def _scenarios(game: LoadedGame) -> list[Option]:
    return [
        Option(o.value, o.name, o.detail, o.value == game.current.scenario) for o in game.ruleset.scenarios
    ]


def _set_scenario(game: LoadedGame, value: str) -> None:
    name = next(option.name for option in game.ruleset.scenarios if option.value == value)
    _announce(game, text("sets the scenario: {}.", name))
    _configure(game, value, dict(game.current.position.setup.options))


def _paces(game: LoadedGame) -> list[Option]:
    now = game.meta.pace
    return [
        Option(
            name,
            name.capitalize(),
            f"{times.describe(Pace(pace.seconds, phases=pace.phases)).capitalize()}: {_PACE_LINES[name]}",
            pace == now,
        )
        for name in times.PACES
        for pace in [phase_clock.read_pace(game.ruleset, name, now)]
    ]


def _set_pace(game: LoadedGame, value: str) -> None:
    game.meta.pace = phase_clock.read_pace(game.ruleset, value, game.meta.pace)
    _announce(game, text("sets the pace: {}.", times.describe(game.meta.pace)))


def _label(option: GameOption) -> str:
    return option.name.replace("-", " ").capitalize()


def _value(game: LoadedGame, option: GameOption) -> str:
    """As the GM who asks may know it."""
    if option not in game.ruleset.options:
        return table_options.values(game.meta).get(option.name, "off")
    seat = game.seat_of(game.actor)
    return (game.seen_by(seat) if option.private and seat != GM else game.current).option(option.name)


def _settings(game: LoadedGame) -> list[Option]:
    """Every value that an option does not have now. One with no value opens a form."""
    forms = [
        Option(f"{option.name}=", f"{_label(option)}: type your own…", option.help)
        for option in options_of(game.ruleset)
        if option.read
    ]
    return forms + [
        Option(f"{option.name}={value}", f"{_label(option)}: {value}", option.help)
        for option in options_of(game.ruleset)
        for value in option.values
        if value != _value(game, option)
    ]


def set_option(game: LoadedGame, setting: str) -> None:
    name, _, value = setting.partition("=")
    is_private = any(option.name == name and option.private for option in game.ruleset.options)
    _announce(game, text("changes {}.", name) if is_private else text("sets {}.", setting))
    if name in table_options.names(game.ruleset):
        table_options.apply(game.meta, {name: value})
    else:
        options = game.current.position.setup.options | {name: value}
        if value == game.ruleset.default_option(name):
            del options[name]
        _configure(game, game.current.scenario, options)


_MENUS: dict[str, tuple[Callable[[LoadedGame], list[Option]], Callable[[LoadedGame, str], None]]] = {
    "scenario": (_scenarios, _set_scenario),
    "pace": (_paces, _set_pace),
    "option": (_settings, set_option),
}
