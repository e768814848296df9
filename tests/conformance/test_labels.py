"""Discord's client may send a suggestion's label in place of its value, and each must mean that value."""

from types import SimpleNamespace

import pytest

from bot.commands import registry
from bot.commands.dispatch import Dispatcher
from bot.commands.framework.declaration import Command, Opt
from bot.commands.framework.reply import Reply
from bot.commands.framework.request import Caller
from bot.commands.player.turns import suggest_values
from bot.frontends.discord.frontend import address_of, snowflake_of
from bot.frontends.discord.interactions.suggestions import Suggestions
from bot.render.messages import length
from rules import catalog
from rules.engine import Kind, Option
from rules.engine.names import suggest
from tests.load.recording import CHANNEL, Recorder
from tests.support.room import next_move
from tests.support.setups import every_ruleset


class Listening(Dispatcher):
    """Takes a command only with the expected options. Each is new, as after a restart."""

    def __init__(self, referee, expected):
        super().__init__(referee)
        self.expected = expected

    async def run(self, caller, command, args):
        self.given = args
        return SimpleNamespace(reply=Reply(ok=args == self.expected), saved=[])


async def read_back(referee, caller, command, typed, expected):
    await Suggestions(dispatcher := Listening(referee, expected), caller, command).run(typed)
    return dispatcher.given


async def check_command(recorder, caller, command):
    """Each option is filled in after those before it, which are labels too."""
    labels, values, checked = {}, {}, 0
    for opt in (opt for opt in command.opts if opt.complete):
        offer = Suggestions(recorder.runtime.dispatcher, caller, command).offer
        offered = await offer(opt, "", labels)
        if not offered:
            continue
        first = next(iter(offered))
        in_list = await offer(opt, f"{first},", labels)
        for value, label in [*_ends(offered), *_ends(in_list)]:
            assert length(label) <= 100
            expected = values | {opt.name: value}
            assert (
                await read_back(recorder.referee, caller, command, labels | {opt.name: label}, expected)
                == expected
            )
            checked += 1
        labels[opt.name], values[opt.name] = offered[first], first
    return checked


def _ends(offered):
    """The first, the last, and the longest, which is likeliest to be cut."""
    items = list(offered.items())
    return dict.fromkeys([*items[:1], *items[-1:], *sorted(items, key=lambda item: -len(item[1]))[:1]])


@every_ruleset
async def test_labels_are_read_back_for_every_option(setup, tmp_path):
    others = set(catalog.names()) - {setup.name}
    commands = [command for name, command in registry.commands().items() if name.split()[0] not in others]
    checked = set()
    async with Recorder(tmp_path / "game.db") as recorder:
        await recorder.begin(setup)
        for stage in range(4):
            game = await recorder.game()
            if game.over:
                break
            seat, _ = next_move(game, recorder.luck)
            player = snowflake_of(game.people[game.person_at(seat)].account)
            for command in (command for command in commands if stage == 1 or command.cost == "quick"):
                user = recorder.gm if command.name.startswith("gm ") else player
                caller = Caller(address_of(user), f"player{user}", CHANNEL, server="800")
                checked |= {command.name} if await check_command(recorder, caller, command) else set()
            await recorder.play(3)
    assert {"game new", "gm set", "gm pace", "gm rewind", "rules", "do"} <= checked


OPTIONS = [
    Option("hunt", "Night Hunt", "+4 steps"),
    Option("Xykon, Lich", note="3 hp, stunned"),
    Option("g1", "Goblin", "2 hp"),
    Option("g2", "Goblin", "2 hp"),
    Option("Axe", note="chops " * 30),
    Option("long-1", "🎲" * 60 + "1"),
    Option("long-2", "🎲" * 60 + "2"),
    Option("12", "12 · Buffy", "Drew a card"),
    Option("Luke", note="3"),
    Option("Luke · 3"),
]


@pytest.fixture
async def ask(tmp_path):
    async def several(ctx, typed, others):
        return suggest_values(SimpleNamespace(kind=Kind.MANY), typed, OPTIONS)

    async def one(ctx, typed, others):
        return suggest(typed, OPTIONS)

    opts = [Opt("several", "", complete=several), Opt("one", "", complete=one)]
    command, caller = Command("pick", "", opts, None, cost="quick"), Caller(address_of(1), "ann", CHANNEL)
    async with Recorder(tmp_path / "game.db") as recorder:

        async def means(typed, value, name="several"):
            return (await read_back(recorder.referee, caller, command, {name: typed}, {name: value}))[
                name
            ] == value

        offer = Suggestions(recorder.runtime.dispatcher, caller, command).offer
        yield SimpleNamespace(means=means, offer=lambda typed: offer(opts[0], typed, {}))


async def test_labels_that_are_alike_cut_or_in_lists(ask):
    offered = await ask.offer("")
    assert len(set(offered.values())) == len(OPTIONS)
    for value, label in offered.items():
        assert await ask.means(label, value, "one"), label
        assert await ask.means(f"{label}, {offered['Axe']}, Luke", f"{value}, Axe, Luke"), label
        for longer, longer_label in (await ask.offer(f"{label},")).items():
            assert longer.startswith(f"{value}, ")
            assert await ask.means(longer_label, longer), longer_label


async def test_a_label_whose_odds_have_changed_is_taken_and_other_text_is_left_alone(ask):
    assert await ask.means("Night Hunt · +2 steps, or so", "hunt", "one")
    assert await ask.means("Night Hunt · +2 steps, Xykon, Lich · 1 hp, awake", "hunt, Xykon, Lich")
    assert not await ask.means("Night Hunt · +2 steps, Nonsense", "hunt")
    assert not await ask.means("Goblin · 2 hp", "g1")
    assert not await ask.means("Luke · 3", "Luke")
    assert await ask.means("Ann · the Bold,  of York…", "Ann · the Bold,  of York…")
