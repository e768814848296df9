"""Runs old commits again with their own dice, after one roll has been changed."""

import copy
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.referee import moves
from bot.referee.revising.recorded import has_erased_input, repeat_effect
from bot.store.loaded_game import Changes, LoadedGame
from bot.store.packs import still_stored
from bot.store.records import Entry, Override, Revision, move_number
from bot.store.store import Store
from rules.engine import GM, AnyGame, Order, Refusal, Roll, SeatId, legal, runner
from rules.engine.chance import Chance, FreshChance

END_TURN = runner.Move([Order("done")])


@dataclass
class Replay:
    """`run` leaves its game at the new head, and the lists say what became of the old commits."""

    entries: list[Entry]  # Oldest first. The roll in `changed` has its new faces.
    changed: Entry | None = None  # None to run them as they stand.
    change: Override | None = None
    preview: bool = False  # Then it stops at the first die or card that nobody has seen.
    skips: bool = False  # A move that has become illegal is left out, and does not take the rest with it.
    dropped: list[Entry] = field(default_factory=list)
    cut_short: list[Entry] = field(default_factory=list)
    unsure: list[Entry] = field(default_factory=list)

    async def run(self, store: Store, game: LoadedGame) -> AsyncIterator[tuple[Entry, list[Entry]]]:
        """Gives each old commit that is still legal, with those that take its place."""
        await store.games.check_out(game, self.entries[0].parent)
        ended_early: list[SeatId] = []
        for index, old in enumerate(self.entries):
            content = game.current.content
            if isinstance(old.input, runner.Correction):
                continue  # The commits before it come with its revisions.
            if isinstance(old.input, runner.Move) and old.input.acts_for is None and old.as_gm:
                old.input.acts_for = await _acted_for(store, game, old)
            if isinstance(old.input, runner.UsePack):
                game.current.content = await store.games.content(
                    game.ruleset, still_stored(game, old.input.pack)
                )
            if old.seat in ended_early and _only_ends_turn(old):
                ended_early.remove(old.seat)  # The new faces ended that turn already.
                yield old, []
                continue
            try:
                if has_erased_input(game, old):
                    made = [await repeat_effect(store, game, old, is_overridden=old is self.changed)]
                else:
                    made = self._redo_turn(game, old, is_last=old is self.entries[-1])
            except FreshChance:
                self.unsure = self.entries[index + 1 :]
                return
            except Refusal as refusal:
                self._check_can_drop(old, refusal)
                game.use_state(game.snapshot, content)
                self.dropped += [old] if self.skips else self.entries[index:]
                if self.skips:
                    continue
                return
            if old is self.changed and self.change:
                check_used(self.change, [roll for new in made for roll in new.rolls])
            elif made[0].stopped and not old.stopped:
                self.cut_short.append(old)
            ended_early += [old.seat] if made[0].ends_turn and not old.ends_turn else []
            yield old, made

    def _check_can_drop(self, old: Entry, refusal: Refusal) -> None:
        if old is self.changed:
            raise Refusal(
                f"With those faces, move {move_number(old.number)} itself would be refused: {refusal}"
            ) from None
        if self.changed and old.number < self.changed.number:
            raise Refusal(
                f"Move {move_number(old.number)}, before that roll, can no longer be played again. "
                "Use /gm set or /gm rewind."
            ) from None

    def _redo_turn(self, game: LoadedGame, old: Entry, *, is_last: bool) -> list[Entry]:
        new = self._redo(game, old)
        # Play went on from a turn that had ended by itself, so it must not reopen now.
        if is_last or new.ends_turn or not old.ends_turn:
            return [new]
        with game.inside(old.room):
            if not _may_end_turn(game, old):
                return [new]
        unused = [roll for roll in old.rolls if all(roll.number != kept.number for kept in new.rolls)]
        ending = replace(
            old,
            input=replace(END_TURN, room=old.room),
            say=None,
            rolls=unused,
            draws=old.draws[len(new.draws) :],
        )
        return [new, self._redo(game, ending)]

    def _redo(self, game: LoadedGame, old: Entry) -> Entry:
        """Under the standing orders and powers of its own day."""
        assert old.input
        game.current.presets = copy.deepcopy(old.presets)
        game.current.gm_seats = [*game.current.gm_seats, old.seat] if old.as_gm else game.current.gm_seats
        for roll in old.rolls:
            if not roll.key:
                game.ruleset.upgrade_roll(roll)
        chance = Chance(game.meta.counters, old.rolls, old.draws, preview=self.preview)
        new, t = moves.run_input(game, old.seat, old.input, chance, is_replay=True)
        new.person, new.by, new.say = old.person, old.by, old.say
        game.append(new, t)
        # Its notices were read at the time, but one that says why the line stops may be news.
        moves.deliver_private(game, new, t, notices=bool(t.stopped))
        return new


def check_used(change: Override, made: Sequence[Roll]) -> None:
    """Or the table would be told of new faces, and then see a fresh die or none at all."""
    dice = next((len(roll.dice) for roll in made if roll.number == change.roll), 0)
    pairs = enumerate(zip(change.before, change.after, strict=True))
    if dice <= min((at for at, (old, new) in pairs if old != new), default=0):
        raise Refusal(
            f"Played again under today's rules, that move does not use those dice of roll #{change.roll}, "
            "so an override would change nothing. Use /gm set, or /gm rewind and /gm dice."
        )


def unchanged_rolls(old: Entry, made: Sequence[Entry], change: Override | None) -> list[int]:
    changed = change and change.roll
    sizes = [(roll.number, len(roll.dice)) for roll in old.rolls if roll.number != changed]
    return [roll.number for new in made for roll in new.rolls if (roll.number, len(roll.dice)) in sizes]


def _only_ends_turn(entry: Entry) -> bool:
    return isinstance(entry.input, runner.Move) and [o.action for o in entry.input.orders] == ["done"]


def _may_end_turn(game: LoadedGame, old: Entry) -> bool:
    g, seat = game.current, old.seat
    if not game.ruleset.has_done or seat not in game.waiting():
        return False
    if isinstance(old.input, runner.Move) and old.input.acts_for not in (
        None,
        "",
        runner.acting_for(g, seat),
    ):
        return False
    return not legal.why_not(g, seat, legal.action_named(g, seat, "done"))


async def _acted_for(store: Store, game: LoadedGame, old: Entry) -> str:
    """Schema 1 did not record whose turn a GM was taking, but the position before the move shows it."""
    then = game.trial_copy()
    await store.games.check_out(then, old.parent)
    then.current.gm_seats = [*then.current.gm_seats, old.seat]
    return runner.acting_for(then.current, old.seat)


async def corrected_at(store: Store, game: LoadedGame, target: int) -> tuple[Entry, AnyGame] | None:
    """For a rewind to a commit that stands: a correction that keeps what later ones revised up to there."""
    commits, carried, earliest = list[Entry](), dict[int, Revision](), target
    async for entry, stands in store.log.backwards(game):
        revisions = [each for each in entry.revisions if stands and each.number <= target]
        earliest = min([earliest, *(each.number for each in revisions)])
        if entry.number > target:
            carried = {each.number: each for each in revisions} | carried
        elif not carried:
            return None
        elif stands and entry.input:
            commits.append(entry)
            if entry.number <= earliest:
                break
    trial = game.copy_for_replay()
    async for _ in Replay(commits[::-1], skips=True).run(store, trial):
        trial.changes = Changes()
    return correction_entry(game, trial.current, carried.values()), trial.current


def correction_entry(game: LoadedGame, g: AnyGame, revisions: Iterable[Revision]) -> Entry:
    entry = Entry(person=game.actor, seat=GM, by="gm", input=runner.Correction(), round=g.round)
    entry.revisions = sorted(revisions, key=lambda each: each.number)
    return entry
