"""The one driver for simcord: the real bot and its real command tree, in a simulated server."""

from contextlib import asynccontextmanager
from functools import partial
from unittest import mock

import simcord

from bot.commands.panel.param_picker import MORE
from bot.documents.tokens import tag
from bot.frontends.discord.client import Turnpost
from bot.frontends.discord.frontend import address_of
from bot.frontends.discord.pages import text_in
from bot.runtime import in_flight, runtime
from rules.engine import GM, Stream, legal, orders
from tests.support import blank_database, limits
from tests.support.room import NAMES, is_settled, next_move

MARKUP_NAMES = [f"{mark}||_*`@everyone~~<@1>[b]\\#{'|_' * 4}"[:32] for mark in "#>-123"]


def controls(message):
    return [part for part in limits.walk(message.components) if "custom_id" in part]


def labels(message):
    return [part["label"] for part in controls(message) if part["type"] == 2]


def menus(message):
    return [part for part in controls(message) if part["type"] == 3]


def text_of(message):
    """Of a message, or of a request's body."""
    if isinstance(message, dict):
        return text_in(message)
    return message.content or "\n".join(
        part["content"] for part in limits.walk(message.components) if part["type"] == 10
    )


@asynccontextmanager
async def simulated(folder, names=NAMES, seed=1):
    def make_bot():
        return Turnpost(folder / "bot.db", seed=seed, status_gap=0, shard_count=1)

    def until_next_tick(wait=runtime.until_next_tick):
        """Or simcord would take the wait for work, and sit it out."""
        return simulation._env.external_wait(wait(), reason="the timers' next tick")

    blank_database.create_if_missing(folder / "bot.db")
    simulation = simcord.run(make_bot(), settle_timeout=60)
    # Two quick commands would count as a rush, and simcord can hang on the sleep that waits for a lull.
    with (
        mock.patch.object(runtime, "until_next_tick", until_next_tick),
        mock.patch.object(in_flight, "LULL", 0),
    ):
        async with simulation as env:
            # simcord polls every 50 ms for the bot to fall idle, which would be most of a game's time.
            env._settle_internal = partial(env._settle_internal, idle=0.001)
            guild = Guild(env, make_bot, names)
            await env.settle()
            await env.bot.runtime.store.db.execute("PRAGMA synchronous = OFF")
            try:
                yield guild
            finally:
                await env.bot.wind_down(0.1)
            for request in env.http_requests:
                limits.check_request(request.method, request.path, request.json)


class Guild:
    def __init__(self, env, make_bot, names):
        self.env, self._make_bot = env, make_bot
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("sunnydale")
        users = [
            env.create_user(f"user{at}", global_name=name) for at, name in enumerate([*names, "Game master"])
        ]
        *self.players, self.outsider = map(self.server.add_member, users)
        self.luck = Stream(b"guild")

    async def restart(self):
        await self.env.bot.wind_down(0.1)
        await self.env.restart_bot(self._make_bot())

    async def game(self, channel=None):
        return await self.env.bot.runtime.referee.load_at(address_of((channel or self.channel).id))

    async def slash(self, actor, name, /, where=None, **options):
        result = await actor.slash(where or self.channel, name, **options)
        assert result.acknowledged
        return result

    async def click(self, actor, message, label):
        result = await actor.click(message, label=label)
        assert result.acknowledged
        return result

    def latest(self, label):
        """The channel's newest post with this button."""
        return next(message for message in reversed(self.channel.history()) if label in labels(message))

    def sent(self, since=0, channel=None):
        path = f"/channels/{(channel or self.channel).id}/messages"
        return [r.json for r in self.env.http_requests[since:] if (r.method, r.path) == ("POST", path)]

    def actor_at(self, game, seat):
        account = game.people[game.person_at(seat)].account
        return next(actor for actor in (*self.players, self.outsider) if address_of(actor.id) == account)

    async def begin(self, setup):
        await self.open_lobby(setup)
        await self.start(setup)

    async def open_lobby(self, setup):
        """One typed command; the lobby's buttons do the rest."""
        self.gm = self.outsider if setup.has_gm else self.players[0]
        given = {"scenario": setup.scenario, "options": setup.typed_options}
        await self.slash(self.gm, "game new", ruleset=setup.name, **{k: v for k, v in given.items() if v})
        for player in self.players[: setup.players]:
            await self.click(player, self.latest("Join"), "Join")

    async def start(self, setup, after_start=None):
        await self.click(self.gm, self.latest("Start"), "Start")
        if after_start:
            await after_start()
        self._opener = self.latest("Take my turn")
        for who, line in setup.opening:
            actor, game = self.gm if who == GM else self.players[who], await self.game()
            seat = game.seat_of(next(p.id for p in game.people.values() if p.account == address_of(actor.id)))
            for move in orders.read_line(game.current, seat, line)[0]:
                await self.tap_out(await self.game(), seat, move)

    async def type_move(self):
        game = await self.game()
        if is_settled(game):
            await self.slash(self.gm, "gm skip")
        else:
            await self.type_out(game, *next_move(game, self.luck))

    async def type_out(self, game, seat, move):
        action, args = legal.bind(game.current, seat, move)
        name = action.name if action.name in ("done", "choose") else f"{game.ruleset.name} {action.name}"
        typed = {
            p.name: args[p.name]
            if p.kind.value == "flag" or (p.kind.value == "number" and not p.options)
            else str(move.args[p.name])
            for p in action.params
            if p.name in move.args
        }
        for param in action.params:
            if param.required and param.name not in typed:
                typed[param.name] = legal.as_order(action, args).args[param.name]
        await self.slash(self.actor_at(game, seat), name, **typed)
        assert (await self.game()).meta.head != game.meta.head, f"{move} was refused"

    async def tap_move(self):
        game = await self.game()
        if is_settled(game):
            await self.slash(self.gm, "gm skip")
        else:
            await self.tap_out(game, *next_move(game, self.luck))

    async def tap_out(self, game, seat, move):
        """Makes a move with the panel's buttons, menus and forms alone."""
        actor, (action, args) = self.actor_at(game, seat), legal.bind(game.current, seat, move)
        wanted = legal.as_order(action, args).args
        result = await self.click(actor, self._opener, "Take my turn")
        panel = result.response
        if "Other moves" in labels(panel):
            result = await self.click(actor, panel, "Other moves")
        if action.title in labels(panel):
            result = await self.click(actor, panel, action.title)
        elif action.name != "choose":
            result = await self._select(actor, panel, "Choose an action", [tag(action.name)])
        elif action.params[0].is_typed:
            result = await self._select(
                actor, panel, "Choose an action", [f"?{game.current.question_for(seat).id}"]
            )
        for _ in range(12):
            if (await self.game()).meta.head != game.meta.head:
                return
            if result.modal:
                names = [part["component"]["custom_id"] for part in result.modal["components"]]
                result = await actor.submit_modal(
                    result, {name: str(wanted[name]) for name in names if name in wanted}
                )
                continue
            assert not text_of(panel).startswith("⚠ "), f"{move}: {text_of(panel)}"
            shown = [menu["placeholder"] for menu in menus(panel)]
            param = next((p for p in action.params if p.name in args and p.help in shown), None)
            if param:
                values = args.pop(param.name)
                values = values if isinstance(values, list) else [wanted[param.name]]
                result = await self._select(
                    actor, panel, param.help, [tag(value) for value in dict.fromkeys(values)]
                )
            else:
                result = await self.click(actor, panel, self._next_button(panel, args))
        raise AssertionError(f"{move} could not be tapped out:\n{text_of(panel)}")

    def _next_button(self, panel, args):
        """A switch that the move needs, else Go, else the one choice that there is."""
        shown = labels(panel)
        for name in args:
            if switch := next(
                (label for label in shown if label.startswith(f"☐ {name.capitalize()}:")), None
            ):
                return switch
        return "Go" if "Go" in shown else shown[0]

    async def _select(self, actor, panel, prompt, tags):
        """Pages on until the values show. One that is typed only, such as a cell, gives way to any other."""
        pages_seen = []
        while True:
            menu = next(menu for menu in menus(panel) if menu["placeholder"] == prompt)
            values = [option["value"] for option in menu["options"]]
            found = [value for value in values if value in tags]
            if found or MORE not in values or values in pages_seen:
                break
            pages_seen.append(values)
            await actor.select(panel, [MORE], custom_id=menu["custom_id"])
        picked = found or [self.luck.choice([value for value in values if value != MORE])]
        result = await actor.select(panel, picked, custom_id=menu["custom_id"])
        assert result.acknowledged
        return result
