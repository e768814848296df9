"""A game in a Discord channel, less the network: the real dispatcher, file and outbox."""

import time

from bot.commands.framework.request import Caller
from bot.documents.post import post_document, read_highlights
from bot.frontends.discord.frontend import address_of
from bot.frontends.terminal.lines import read_command
from tests.load.fake_parts import snowflake
from tests.load.recording import CHANNEL, Recorder
from tests.support.shown import said

MESSAGES_IN_A_POST = 2  # Its cards, and the ping.


class Table(Recorder):
    commands = 0
    rolls = ()  # Those of the last command.

    async def send(self, user, line):
        """Gives the CPU time of the command and of laying out its posts, on every thread."""
        command, args = read_command(line)
        args.pop("loose", None)
        caller = Caller(address_of(user), f"player{user}", CHANNEL, is_host=True, receipt=snowflake())
        began = time.process_time()
        outcome = await self.runtime.dispatcher.run(caller, command, args)
        assert outcome.reply.ok, f"command {self.commands}, {line}: {said(outcome)}"
        await self._deliver()
        self.commands += 1
        self.rolls = [roll for game in outcome.saved for each in game.changes.entries for roll in each.rolls]
        return time.process_time() - began

    async def _deliver(self):
        outbox = self.store.outbox
        for queue in await outbox.queues():
            while items := await outbox.next_in(queue) or await outbox.next_in(queue, edits=True):
                for item in items:
                    post_document(item, await read_highlights(self.referee, item))
                    item.messages = item.messages or [snowflake() for _ in range(MESSAGES_IN_A_POST)]
                    await outbox.record(item)
