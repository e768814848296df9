"""Remembers what a channel has refused, since asking again and again counts toward a ban."""

import discord
from cachetools import LRUCache

from bot.frontends.discord import errors
from bot.protocol import Address
from bot.referee.referee import Referee

SECONDS_BETWEEN_REFUSED_PINS = 6 * 3600
CHANNELS_KEPT = 10_000


class Permissions:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._no_pins_until: dict[Address, float] = {}
        self._lacks_pins = LRUCache[Address, bool](CHANNELS_KEPT)
        self._lacks_files = LRUCache[Address, bool](CHANNELS_KEPT)

    def note(self, address: Address, granted: discord.Permissions) -> None:
        """Each interaction says what the bot may do there now."""
        if not (granted.pin_messages or granted.administrator):
            self._lacks_pins[address] = True
        elif self._lacks_pins.pop(address, False):
            self._no_pins_until.pop(address, None)
        if granted.attach_files or granted.administrator:
            self._lacks_files.pop(address, None)

    def may_pin(self, address: Address) -> bool:
        return self._referee.now() >= self._no_pins_until.get(address, 0)

    def pin_refused(self, address: Address) -> None:
        self._no_pins_until[address] = self._referee.now() + SECONDS_BETWEEN_REFUSED_PINS

    def may_attach(self, address: Address) -> bool:
        return address not in self._lacks_files

    async def files_refused(self, address: Address, game_id: int) -> None:
        self._lacks_files[address] = True
        await errors.tell_gm_once(self._referee, game_id, errors.CANNOT_ATTACH)
