"""Who is asking, and what they sent."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.protocol import Address


@dataclass(frozen=True)
class Caller:
    account: Address
    name: str
    address: Address  # Where they are.
    parent: Address = ""  # A thread's channel.
    server: str = ""
    manager: bool = False
    alone: bool = False  # Nobody else can be here, as in a direct message.
    is_host: bool = False  # At the host's own terminal, where no quota applies.
    receipt: int = 0  # The same for a request that is delivered twice.


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]
