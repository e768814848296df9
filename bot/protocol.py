"""All that the rest of the bot may know of a front end: what it can do, never which one it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

Address = str  # A place, or an account, behind the name of its front end: "FRONTEND:KEY".


def make_address(frontend: str, key: object) -> Address:
    return f"{frontend}:{key}"


def frontend_of(address: Address) -> str:
    return address.partition(":")[0]


def key_of(address: Address) -> str:
    return address.partition(":")[2]


@dataclass(frozen=True)
class Account:
    """A person or a place, as a command names it."""

    address: Address
    name: str


@dataclass(frozen=True)
class Capabilities:
    direct_messages: bool = False  # It can reach someone who has given no command.
    edits: bool = False  # It can change a post that is already out.
    pins: bool = False  # It keeps one status block current.
    threads: bool = False  # It may be able to give a room a place of its own.
    details_on_tap: bool = False  # A post can be brief, since a button opens its whole working.
    posts_with_reply: bool = False  # The caller reads a command's posts together with its reply.
    sums_up: bool = False  # It follows each batch of posts with how the game stands.
    command_lines: bool = False  # People and programs play by copying whole commands.


class Frontend(Protocol):
    name: str  # Stored, as the first part of its addresses.
    capabilities: Capabilities

    def read_people(self, typed: str) -> Sequence[Account]:
        """The people named in an option's text. Empty unless all of it is understood."""

    def mentions_of(self, account: Address) -> Sequence[str]:
        """The ways, besides a name, in which an option's text may point at this person."""


class Detached:
    """Stands for the front end of a game that this process can read, but does not serve."""

    name = ""
    capabilities = Capabilities()

    def read_people(self, typed: str) -> Sequence[Account]:
        return ()

    def mentions_of(self, account: Address) -> Sequence[str]:
        return ()


class TryAgain(Exception):
    """A delivery failed in a way that may pass by itself. The message is for the host's log."""


class Blocked(Exception):
    """Nothing will get through to this address until a person changes something."""


class Gone(Blocked):
    """The front end has been sent away from this address. Only a command from there shows that it is back."""


class Sender(Protocol):
    """The part of a front end that works with no command to prompt it."""

    def is_online(self) -> bool:
        """While it is not, nobody can move, so no clock runs."""

    async def deliver(self, queue: Address) -> None:
        """Sends, in order, the new posts that the outbox holds in this queue."""

    async def edit_next(self, queue: Address) -> bool:
        """If the front end `edits`: changes a post that is out and no longer right. False if there is none."""

    async def refresh_status(self, address: Address) -> None:
        """Brings the status block at this address up to date."""

    async def remove_from(self, thread: Address, account: Address) -> None:
        """If the front end has `threads`: for someone who is being erased, whom no later post could name."""
