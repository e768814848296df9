"""Keeps the commands that Discord shows the same as those that this release has."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.frontends.discord import codes
from bot.frontends.discord.posting.channel import digest
from bot.store.store import Store

log = logging.getLogger("turnpost")

Tree = app_commands.CommandTree[Any]
SERVER_INSTALL = 0
DAILY_LIMIT = 30034
_COMPARED = (
    "name",
    "type",
    "description",
    "required",
    "autocomplete",
    "max_length",
    "min_value",
    "max_value",
)


class CommandsRefused(Exception):
    """The message is for the host."""


def _declared(tree: Tree) -> list[Any]:
    declared, application = (
        [command.to_dict(tree) for command in tree.get_commands()],
        tree.client.application,
    )
    is_off = application and application.guild_integration_config and not application.user_integration_config
    return _for_servers(declared) if is_off else declared


def _for_servers(declared: list[Any]) -> list[Any]:
    """Discord refuses a command for user installs if the application has those turned off."""
    return [command | {"integration_types": [SERVER_INSTALL]} for command in declared]


async def register_if_changed(tree: Tree, store: Store) -> bool:
    declared = _declared(tree)
    mark = digest([tree.client.application_id, declared])
    if store.meta.get("commands") == mark:
        return False
    await _register(tree, declared)
    await store.set_meta(commands=mark)
    return True


async def check(tree: Tree) -> None:
    """A database that was restored does not know of the commands that a later release registered."""
    try:
        registered = await tree.client.http.get_global_commands(tree.client.application_id or 0)
        if _outline(registered) != _outline(declared := _declared(tree)):
            await _register(tree, declared)
    except CommandsRefused as refusal:
        log.warning("%s", refusal)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning("Could not check the commands that Discord has (%s).", codes.describe(error))


async def _register(tree: Tree, declared: list[Any]) -> None:
    try:
        await tree.client.http.bulk_upsert_global_commands(tree.client.application_id or 0, declared)
    except discord.HTTPException as error:
        if not codes.is_refusal(error):
            raise
        for_servers = _for_servers(declared)
        if for_servers != declared and ("integration_types" in error.text or "install" in error.text.lower()):
            await _register(tree, for_servers)
            return
        advice = (
            "Try again tomorrow." if error.code == DAILY_LIMIT else "Mend what it names, or upgrade Turnpost."
        )
        raise CommandsRefused(
            f"Discord refused to register the commands ({codes.describe(error)}): {error.text}\n{advice}"
        ) from None
    log.info("Registered %s commands with Discord.", len(declared))


def _outline(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    """Discord adds fields of its own, and leaves out those that are empty."""

    def outline(node: Mapping[str, Any]) -> object:
        return (
            [node.get(key) or None for key in _COMPARED],
            [sorted(node.get(key) or ()) for key in ("contexts", "integration_types")],
            [choice["value"] for choice in node.get("choices") or ()],
            list(map(outline, node.get("options") or ())),
        )

    return {command["name"]: outline(command) for command in commands}
