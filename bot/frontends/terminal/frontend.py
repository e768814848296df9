"""What the local table can do, and how its people and channels are written."""

import re
from collections.abc import Sequence

from bot.protocol import Account, Address, Capabilities, make_address

NAME = "local"


def person_named(name: str) -> Account:
    return Account(make_address(NAME, name.casefold()), name)


def channel_named(name: str) -> Account:
    return Account(make_address(NAME, name), name)


class TerminalFrontend:
    name = NAME
    capabilities = Capabilities(edits=True, posts_with_reply=True, command_lines=True)

    def read_people(self, typed: str) -> Sequence[Account]:
        names = (name.strip('@" ,') for name in re.split(r"(?=@)" if "@" in typed else r"[\s,]+", typed))
        return list({person.address: person for person in map(person_named, filter(None, names))}.values())

    def mentions_of(self, account: Address) -> Sequence[str]:
        return ()
