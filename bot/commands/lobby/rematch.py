"""The ending's Rematch button: a new lobby, set up as the finished game was."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.commands.framework.context import Context
from bot.commands.framework.reply import Reply
from bot.commands.lobby import table_options
from bot.commands.lobby.opening import new_lobby
from bot.referee import lobby, moves, posting, seating
from bot.store import packs
from bot.store.accounts.authors import authors_of, senders_of
from bot.store.loaded_game import LoadedGame
from bot.store.portraits import keep_portrait
from bot.store.records import NOBODY, PersonId
from rules.engine import GM, Refusal, Seat, UserText, codec, runner, text
from rules.engine.text import Who

PACK_ERASED = (
    "That game's pack was erased at its sender's wish, so it cannot be played again as it was. "
    "/game new opens one with the built-in content."
)


async def rematch(ctx: Context, game_id: int) -> Reply:
    old = await _finished_game(ctx, game_id)
    setup, senders = old.current.position.setup, await _pack_senders(ctx, old)
    typed = [old.meta.title, *(_character(old, seat) for seat in old.current.seats)]
    typed += [portrait.name for portrait in old.meta.portraits]
    authors = await authors_of(ctx.store.db, old.id, filter(None, typed))
    faces = {portrait.file: await ctx.store.games.file(portrait.file) for portrait in old.meta.portraits}
    g = runner.new_game(old.ruleset, setup.scenario, dict(setup.options))
    # A secret set-up is out by now, so it is not played again.
    public = (
        codec.seen_by(g, None).position.setup.options if any(o.private for o in old.ruleset.options) else None
    )
    g.position.setup.options = dict(setup.options if public is None else public)
    async with new_lobby(ctx, old.meta.ruleset, g, old.meta.pace) as game:
        copier = _Copier(old, game, authors)
        lobby.tell_on_card(game, posting.note(game, "{} calls a rematch.", Who(game.actor)))
        copier.copy_settings()
        copier.copy_portraits(faces)
        if setup.pack:
            game.changes.carried_packs = [(sender, packs.file_of(setup.pack)) for sender in senders]
            game.current.content = old.current.content
            moves.commit(game, GM, runner.UsePack(setup.pack), by="gm", author=game.actor)
        copier.copy_seats()
        posting.flush(game)
        if others := [person for person in _table_of(old) if person != game.actor]:
            reason = text("{} wants a rematch of {}. Tap **Join** to play.", Who(game.actor), game.title)
            lobby.call(game, others, reason).buttons = "join"
    seat = game.seat_of(game.actor) or GM
    plays = text(", and play **{}** again", game.current.seat(seat)) if seat != GM else ""
    return ctx.reply("The rematch is open. You are its GM{}. Tap **Start** once everyone is in.", plays)


async def _finished_game(ctx: Context, game_id: int) -> LoadedGame:
    old, latest = await ctx.referee.load(game_id), await ctx.referee.load_at(ctx.caller.address)
    if not old or not latest or old.address != ctx.caller.address:
        raise Refusal("That game was not played in this channel. /game new opens one here.")
    if not latest.over:
        if latest.id == old.id:
            raise Refusal("That game has been reopened, so it is not over. /turn shows what is open.")
        if latest.meta.rematch_of == old.id and not latest.current.started:
            raise Refusal("The rematch is open already. Its lobby is below, and /status shows it too.")
        raise Refusal("A later game is open in this channel. A rematch can follow once it has ended.")
    member = old.meta.members.get(ctx.person.id)
    has_played = member and member.last_move and not seating.is_removed(old, ctx.person)
    if not (old.seat_of(ctx.person.id) or has_played):
        raise Refusal(
            "Only someone who played or ran that game can call a rematch. /game new opens your own."
        )
    if packs.file_of(old.current.position.setup.pack) in old.meta.erased_packs:
        raise Refusal(PACK_ERASED)
    if old.unavailable:
        raise Refusal(f"That game cannot be played again: {old.unavailable.cause}. /game new opens another.")
    return old


async def _pack_senders(ctx: Context, old: LoadedGame) -> list[PersonId]:
    """An erasure that is under way has not yet marked the pack."""
    pack = old.current.position.setup.pack
    senders = await senders_of(ctx.store.db, old.id, packs.file_of(pack)) if pack else {}
    if senders and all(senders.values()):
        raise Refusal(PACK_ERASED)
    return [sender for sender, is_forgotten in senders.items() if not is_forgotten]


def _table_of(game: LoadedGame) -> list[PersonId]:
    people = dict.fromkeys([*(seat.person for seat in game.meta.seats.values()), *game.meta.gms])
    return [person for person in people if person and game.people[person].account]


def _character(game: LoadedGame, seat: Seat) -> UserText:
    """A name of one's own as it ended up. Any other as it was picked, since a ruleset may retitle a seat."""
    return seat.character if game.ruleset.own_names else game.meta.seats[seat.id].character


class _Copier:
    """Words and portraits stay their authors', so that `/me forget` still erases them."""

    def __init__(self, old: LoadedGame, game: LoadedGame, authors: dict[int, PersonId]) -> None:
        self._old, self._game, self._authors = old, game, authors

    def _bring(self, person: PersonId) -> bool:
        """Makes them known to the new game, unless they have been forgotten."""
        known = self._old.people.get(person)
        if known and known.account:
            self._game.people[person] = known
        return bool(known and known.account)

    def _words(self, typed: UserText | None) -> UserText | None:
        """None if they are erased."""
        if not typed or not typed.id:
            return typed
        author = self._authors.get(typed.id)
        if author is None or (author != NOBODY and not self._bring(author)):
            return None
        self._game.texts.encode(copy := UserText(typed), author)  # From here on it is the author's.
        return copy

    def copy_settings(self) -> None:
        old, meta = self._old, self._game.meta
        meta.rematch_of, meta.title = old.id, self._words(old.meta.title)
        table_options.apply(meta, table_options.values(old.meta))
        table = list(filter(self._bring, _table_of(old)))
        removed = [person for person in old.people.values() if seating.is_removed(old, person)]
        for person in removed:
            seating.keep_out(self._game, person)
        if old.meta.invited is not None:
            guests = dict.fromkeys([*old.meta.invited, *table])
            barred = {person.id for person in removed}
            meta.invited = [guest for guest in guests if guest not in barred and self._bring(guest)]

    def copy_portraits(self, files: Mapping[str, bytes | None]) -> None:
        """Each gets a file of its own, so that changing it here leaves the old game's alone."""
        for portrait in self._old.meta.portraits:
            data = files[portrait.file]
            if data and self._bring(portrait.person) and (name := self._words(portrait.name)):
                file = keep_portrait(self._game, data, portrait.person)
                self._game.meta.portraits.append(replace(portrait, name=name, file=file))

    def copy_seats(self) -> None:
        old, game = self._old, self._game
        kept = [
            (self._words(_character(old, seat)), assignment.bot)
            for seat in old.current.seats
            if (assignment := old.meta.seats[seat.id]).bot or assignment.person == game.actor
        ]
        # One whose name is erased takes what is free once the others are seated.
        for character, is_bot in sorted(kept, key=lambda each: each[0] is None):
            seating.sit_down(game, character or runner.pick_character(game.current, None), bot=is_bot)
