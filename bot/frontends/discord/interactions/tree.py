"""Builds discord.py's command tree from the declarations."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.commands import registry
from bot.commands.dispatch import LARGEST_NUMBER
from bot.commands.framework.declaration import Command, Opt
from bot.commands.framework.request import Upload
from bot.frontends.discord.frontend import address_of
from bot.frontends.discord.interactions.message_options import options_of
from bot.frontends.discord.interactions.suggestions import LONGEST_LABEL
from bot.protocol import Account
from rules.engine import Refusal
from rules.engine.model.actions import python_name

Run = Callable[[discord.Interaction, Command, dict[str, Any]], Awaitable[None]]
Complete = Callable[[discord.Interaction, Command, Opt, str], Awaitable[dict[str, str]]]

LONGEST_TEXT = 6000
FOR_USER_INSTALLS = "roll"  # The one command that needs neither a game nor a channel to post in.


class _AnyChannel(app_commands.Transformer):
    """Takes the channel as Discord describes it, so an uncached thread is as good as any."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Account:
        return Account(address_of(value.id), value.name)


_TYPES: dict[str, Any] = {
    "number": app_commands.Range[int, -LARGEST_NUMBER, LARGEST_NUMBER],
    "flag": bool,
    "user": discord.User,
    "channel": _AnyChannel,
    "file": discord.Attachment,
}


def fill(tree: app_commands.CommandTree[Any], run: Run, complete: Complete) -> None:
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    tree.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False)
    groups: dict[str, app_commands.Group] = {}
    for command in registry.commands().values():
        *path, name = command.name.split()
        parent = None
        for depth, word in enumerate(path, 1):
            key = " ".join(path[:depth])
            if key not in groups:
                groups[key] = app_commands.Group(
                    name=word, description=registry.group_help(key), parent=parent
                )
                if not parent:
                    tree.add_command(groups[key])
            parent = groups[key]
        (parent or tree).add_command(_slash_command(name, command, run, complete))
    for command in registry.MESSAGE_COMMANDS:
        tree.add_command(_message_command(command, run))


def _message_command(command: Command, run: Run) -> app_commands.ContextMenu:
    async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
        await run(interaction, command, options_of(message, interaction.created_at))

    return app_commands.ContextMenu(name=command.name, callback=callback)


def _slash_command(
    name: str, command: Command, run: Run, complete: Complete
) -> app_commands.Command[Any, ..., None]:
    opts = {python_name(opt.name): opt for opt in command.opts}

    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        await run(interaction, command, {opts[key].name: _neutral(value) for key, value in values.items()})

    # discord.py reads a command's options from its callback's signature.
    first = inspect.Parameter(
        "interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=discord.Interaction
    )
    callback.__signature__ = inspect.Signature([first, *(_parameter(key, opt) for key, opt in opts.items())])  # type: ignore[attr-defined]
    app_commands.describe(**{key: opt.help for key, opt in opts.items()})(callback)
    app_commands.rename(**{key: opt.name for key, opt in opts.items() if key != opt.name})(callback)
    choices = {
        key: [app_commands.Choice(name=c, value=c) for c in opt.choices]
        for key, opt in opts.items()
        if opt.choices
    }
    app_commands.choices(**choices)(callback)
    app_commands.autocomplete(
        **{key: _completer(command, opt, complete) for key, opt in opts.items() if opt.complete}
    )(callback)
    if command.name == FOR_USER_INSTALLS:
        app_commands.allowed_installs(guilds=True, users=True)(callback)
        app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(callback)
    return app_commands.Command(name=name, description=command.help, callback=callback)


def _parameter(key: str, opt: Opt) -> inspect.Parameter:
    default = inspect.Parameter.empty if opt.required else None
    # Discord's client then stops a text that is too long, while it can still be shortened.
    longest = min(max(opt.longest, LONGEST_LABEL if opt.complete else 1), LONGEST_TEXT)
    annotation = _TYPES.get(opt.kind) or app_commands.Range[str, None, longest]
    return inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _completer(command: Command, opt: Opt, complete: Complete) -> Any:
    async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        labels = await complete(interaction, command, opt, typed)
        return [app_commands.Choice(name=label, value=value) for value, label in labels.items()]

    return suggest


def _neutral(value: Any) -> Any:
    if isinstance(value, discord.User | discord.Member):
        return Account(address_of(value.id), value.display_name)
    if not isinstance(value, discord.Attachment):
        return value

    async def read() -> bytes:
        try:
            return await value.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise Refusal("Discord did not hand over that file. Please send it again.") from None

    return Upload(value.filename, value.size, read)
