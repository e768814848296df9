"""What the local table can do."""

from collections.abc import Sequence

from bot.frontends.typed import LOCAL, read_people
from bot.protocol import Account, Address, Capabilities


class TerminalFrontend:
    name = LOCAL
    capabilities = Capabilities(edits=True, posts_with_reply=True, command_lines=True)

    def read_people(self, typed: str) -> Sequence[Account]:
        return read_people(typed)

    def mentions_of(self, account: Address) -> Sequence[str]:
        return ()
