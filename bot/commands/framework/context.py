"""What every command works with: who is calling, the channel's game, and a way to answer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal, LiteralString

from bot.commands.framework import rooms
from bot.commands.framework.reply import Reply
from bot.commands.framework.request import Caller
from bot.documents.blocks import Document, Paragraph
from bot.protocol import Address, frontend_of
from bot.referee import autoplay
from bot.referee.limits import quotas
from bot.referee.referee import NoGame, Referee
from bot.store.accounts.usage import Usage
from bot.store.loaded_game import LoadedGame
from bot.store.posts.threads import Thread
from bot.store.records import Person
from bot.workers import on_loop
from rules.engine import Piece, Refusal, SeatId, series, text


class Context:
    def __init__(self, referee: Referee, caller: Caller, person: Person) -> None:
        self.referee = referee
        self.store = referee.store
        self.caller = caller
        self.person = person
        self.frontend = referee.frontends[frontend_of(caller.address)]
        self.saved: list[LoadedGame] = []
        self.confirms_at: int | None = None  # The log's length when a Confirm button was offered.
        self.split: LoadedGame | None = None  # The game, if it has rooms and the caller is in none's thread.

    async def thread(self) -> Thread | None:
        """The room's thread that the caller is in."""
        if not self.caller.parent or await self.store.games.id_at(self.caller.address):
            return None
        return await self.store.threads.at(self.caller.address)

    async def home(self) -> LoadedGame | None:
        """The game that can be played from here."""
        thread = await self.thread()
        return await (
            self.referee.load(thread.game_id) if thread else self.referee.load_at(self.caller.address)
        )

    async def find(self, *, public: bool = False) -> LoadedGame | None:
        """For look-ups: the game here, else one that this place is a side address of, else the one above.

        It is in the caller's scene, unless a `public` answer would give that away.
        """
        caller = self.caller
        game = await self.home()
        if not game or game.over:
            for address in filter(None, (caller.address, caller.parent)):
                other = await self._beside(address)
                game = other if other and not (game and other.over) else game
        game = game or (await self.referee.load_at(caller.parent) if caller.parent else None)
        if game:
            game.actor = self.person.id
            game.people[self.person.id] = self.person
        if game and game.rooms:
            thread = await self.thread()
            game.enter(rooms.to_look_at(game, thread, public=public))
            self.split = None if thread else game
        return game

    async def _beside(self, address: Address) -> LoadedGame | None:
        game = await self.referee.load(await self.store.games.id_beside(address))
        seat = game.seat_of(self.person.id) if game else None
        here = (binding for binding in (game.bindings if game else ()) if binding.address == address)
        return game if all(binding.admits(seat) for binding in here) else None

    async def look(
        self, *, started: bool = False, unavailable: bool = False, public: bool = False
    ) -> LoadedGame:
        """`unavailable` also allows a game whose ruleset or content is missing."""
        game = await self.find(public=public)
        if not game:
            raise NoGame
        if game.unavailable and not unavailable:
            raise game.unavailable
        if started:
            need_started(game)
        return game

    @asynccontextmanager
    async def change(
        self,
        *,
        gm: bool = False,
        over: bool = False,
        unavailable: bool = False,
        to: Literal["", "play", "talk"] = "",
    ) -> AsyncIterator[LoadedGame]:
        """`gm` is for GMs alone. `over` also allows a game that has ended.

        What is done `to` play or talk belongs to the caller's room, and anything else to the whole table.
        """
        thread = await self.thread()
        try:
            async with self.referee.change(
                thread.game_id if thread else self.caller.address, self.person, self.caller.receipt
            ) as game:
                if game.over and (shown := await self.find()) and shown.id != game.id:
                    raise NoGame
                if gm:
                    need_gm(game)
                if game.over and not over:
                    raise Refusal(
                        "This game is over. /game new starts another, and /game export keeps this one."
                    )
                if game.unavailable and not unavailable:
                    raise game.unavailable
                if to and (thread or game.rooms):
                    game.enter(rooms.to_act_in(game, thread, talking=to == "talk"))
                self.split = game if to and not thread else None
                yield game
        except NoGame:
            if await self.find():
                raise Refusal(
                    "Only look-ups work here. Make moves in the game's own channel; /me games links to it."
                ) from None
            raise
        self.saved.append(game)

    @asynccontextmanager
    async def play(self) -> AsyncIterator[tuple[LoadedGame, SeatId]]:
        """A change by a player, in their own seat."""
        async with self.change(to="play") as game:
            seat = need_seat(game)
            autoplay.welcome_back(game, seat)
            yield game, seat

    @asynccontextmanager
    async def counted_as_heavy(self, *, for_server: bool) -> AsyncIterator[None]:
        referee, server = self.referee, self.caller.server if for_server else ""
        if not self.caller.is_host:
            await _count(referee, self.caller.account, server)
        try:
            yield
        except Refusal:
            await _refund(referee, server)
            raise

    @asynccontextmanager
    async def within_quota(self, upload: int = 0) -> AsyncIterator[None]:
        """Around saving a new game, or a file of this size. One at a time, or several at once could all pass."""
        caller, referee, usage = self.caller, self.referee, Usage(self.store.db)
        if caller.is_host:
            yield
            return
        async with referee.one_at_a_time(caller.account):
            if upload:
                await quotas.check_upload(
                    usage, referee.quotas, self.person.id, caller.server, upload, referee.now()
                )
            else:
                await quotas.check_new_game(
                    usage, referee.quotas, self.person.id, caller.server, referee.now()
                )
            yield

    def confirmed(self, game: LoadedGame, confirm: bool) -> bool:
        """A Confirm button stands only for the warning that it came with, not for moves made since."""
        return confirm and self.confirms_at in (None, game.log_mark)

    def reply(self, form: LiteralString, *args: Piece, ok: bool = True) -> Reply:
        people = self.saved[-1].people if self.saved else {}
        return Reply(Document([Paragraph(text(form, *args))], people), ok=ok)


@on_loop
async def _count(referee: Referee, account: Address, server: str) -> None:
    referee.heavy_commands.count(referee.quotas, account, server, referee.now())


@on_loop
async def _refund(referee: Referee, server: str) -> None:
    referee.heavy_commands.refund(server)


def need_seat(game: LoadedGame) -> SeatId:
    seat = game.seat_of(game.actor)
    if not seat:
        raise Refusal("You have no seat in this game. /game join takes one, and /status shows the game.")
    return seat


def need_gm(game: LoadedGame) -> None:
    if game.actor not in game.meta.gms:
        gms = series((game.people[gm].name for gm in game.meta.gms), "or")
        raise Refusal(
            f"Only a GM can do that. Ask {gms}."
            if game.meta.gms
            else "Only a GM can do that. /gm add names one."
        )


def need_started(game: LoadedGame) -> None:
    if not game.current.started:
        raise Refusal(
            "The game has not started. Players join with /game join, and the GM begins with /game start."
        )
