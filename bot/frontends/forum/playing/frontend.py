"""What a forum can do. Its people and channels are those of the local table."""

from collections.abc import Sequence

from bot.frontends.typed import LOCAL, read_people
from bot.protocol import Account, Address, Capabilities


class ForumFrontend:
    name = LOCAL
    capabilities = Capabilities(posts_with_reply=True, sums_up=True, command_lines=True)

    def read_people(self, typed: str) -> Sequence[Account]:
        return read_people(typed)

    def mentions_of(self, account: Address) -> Sequence[str]:
        return ()
