"""What Discord can do, and how its people and channels are written."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.protocol import Account, Address, Capabilities, key_of, make_address
from bot.render.dialects import DISCORD_MARKDOWN

NAME = "discord"
DIALECT = replace(
    DISCORD_MARKDOWN,
    link_person=lambda account: f"<@{key_of(account)}>",
    link_place=lambda channel: f"<#{key_of(channel)}>",
)


def address_of(snowflake: object) -> Address:
    return make_address(NAME, snowflake)


def snowflake_of(address: Address) -> int:
    return int(key_of(address))


class DiscordFrontend:
    name = NAME
    capabilities = Capabilities(
        direct_messages=True, edits=True, pins=True, threads=True, details_on_tap=True
    )

    def read_people(self, typed: str) -> Sequence[Account]:
        if re.sub(r"<@!?[0-9]+>|[\s,]", "", typed):
            return ()
        return [
            Account(address_of(user), "") for user in dict.fromkeys(re.findall(r"<@!?([0-9]{1,20})>", typed))
        ]

    def mentions_of(self, account: Address) -> Sequence[str]:
        return f"<@{key_of(account)}>", f"<@!{key_of(account)}>"
