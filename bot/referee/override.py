"""Changes a roll already made, and works out again all that followed from it."""

import copy
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.referee import free_rolls, history, moves, posting
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry, Override
from bot.store.store import Store
from rules.engine import Order, Refusal, Roll, SeatId, Text, UserText, legal, plural, runner, signed, text
from rules.engine.chance import Chance, FreshChance
from rules.engine.dice import Die
from rules.engine.model.events import CommonTopic, Event
from rules.engine.names import find

END_TURN = runner.Move([Order("done")])


@dataclass
class Replay:
    dropped: list[Entry] = field(default_factory=list)
    cut_short: list[Entry] = field(default_factory=list)
    unsure: list[Entry] = field(default_factory=list)


def read_faces(typed: str, sides: int, names: tuple[str, ...] = ()) -> list[int]:
    faces = []
    for word in re.split(r"[\s,;]+", typed.strip(" ,;[]()`")):
        if names and (word in names or not word.isdecimal()):
            faces.append(names.index(find(word, dict.fromkeys(names), "face of that die")) + 1)
        elif word.isdecimal() and len(word) < 9 and 1 <= int(word) <= sides:
            faces.append(int(word))
        else:
            raise Refusal(f"Faces are numbers from 1 to {sides:,} with spaces between them, such as: 6 4")
    return faces


async def _trail(store: Store, game: LoadedGame, number: int) -> tuple[Entry, Roll, list[Entry]]:
    """The entry that made a roll, the roll, and the commits that came after it."""
    later: list[Entry] = []
    if 1 <= number <= game.meta.counters.rolls:
        async for entry, stands in store.log.backwards(game):
            if stands and (roll := next((roll for roll in entry.rolls if roll.number == number), None)):
                return entry, roll, later[::-1]
            if stands and entry.input:
                later.append(entry)
        raise Refusal(
            f"Roll #{number} was taken back, and no longer counts. The roll option lists those that do."
        )
    rolls = game.meta.counters.rolls
    raise Refusal(
        f"There is no roll #{number}. " + (f"The latest is #{rolls}." if rolls else "None has been made.")
    )


async def override(
    store: Store,
    game: LoadedGame,
    number: int,
    faces: str | None,
    bonus: int | None,
    reason: str | None,
    *,
    confirm: bool,
) -> None:
    entry, roll, later = await _trail(store, game, number)
    shown_before = " ".join(roll.shown)
    record = _change(roll, faces, bonus)
    line = _announcement(game, roll, record, shown_before, reason)
    note = Entry(
        person=game.actor,
        by="gm",
        events=[Event(line, topic=CommonTopic.OVERRIDE, weight="major")],
        override=record,
    )
    if entry.formula:
        _check_used(record, free_rolls.redo(game, entry, note).rolls)
        return
    if not confirm:
        await _preview(store, game, [entry, *later], record)
    was_over = history.prepare_branch(game)
    game.meta.held.append(game.append(note).number)
    replay = await _replay(store, game, [entry, *later], record, preview=False)
    game.changes.unchanged_rolls = [kept for kept in game.changes.unchanged_rolls if kept != number]
    if lost := [dropped for dropped in replay.dropped if history.is_move(dropped)]:
        posting.note(game, "No longer legal, and so dropped: {}.", _named(lost))
    history.settle_branch(game, [entry, *later], lost + replay.cut_short, note.number, was_over=was_over)


def _named(entries: list[Entry]) -> Text:
    numbers = ", ".join(str(entry.number) for entry in entries)
    return text("{} {}", "move" if len(entries) == 1 else "moves", numbers)


def _change(roll: Roll, faces: str | None, bonus: int | None) -> Override:
    if faces is None and bonus is None:
        raise Refusal("Give the new faces, such as faces:6 4, or for a free roll a new modifier.")
    if bonus is not None and not roll.free:
        raise Refusal(
            f"The rules set the bonus of roll #{roll.number}. Change its faces, or the state with /gm set."
        )
    before = roll.faces
    after = read_faces(faces, roll.sides, roll.names) if faces else before
    if len(after) != len(before):
        dice = plural(len(before), "die", "dice")
        raise Refusal(
            f"Roll #{roll.number} has {dice}, so give {plural(len(before), 'face')}, not {len(after)}."
        )
    if faces:
        roll.dice = [
            Die(face, "override", die.key, die.counter, die.was or die.face)
            for die, face in zip(roll.dice, after, strict=True)
        ]
    roll.bonus = roll.bonus if bonus is None else bonus
    return Override(roll.number, before, after, roll.audience is not None, bonus)


def _check_used(change: Override, made: Sequence[Roll]) -> None:
    """Or the table would be told of new faces, and then see a fresh die or none at all."""
    dice = next((len(roll.dice) for roll in made if roll.number == change.roll), 0)
    changed = [
        at for at, (old, new) in enumerate(zip(change.before, change.after, strict=True)) if old != new
    ]
    if dice <= min(changed, default=0):
        raise Refusal(
            f"Played again under today's rules, that move does not use those dice of roll #{change.roll}, "
            "so an override would change nothing. Use /gm set, or /gm rewind and /gm dice."
        )


def _announcement(game: LoadedGame, roll: Roll, record: Override, before: str, reason: str | None) -> Text:
    why = text(" Reason: {}", UserText(reason)) if reason else ""
    if record.secret:
        return posting.intervention(game, "overrides secret roll #{}.{}", roll.number, why)
    faces = text("`{}` → `{}`", before, " ".join(roll.shown))
    if record.bonus is not None:
        faces = text("{}, with the bonus now {}", faces, signed(record.bonus))
    return posting.intervention(game, "overrides roll #{} ({}): {}.{}", roll.number, roll.label, faces, why)


async def _preview(store: Store, game: LoadedGame, entries: list[Entry], change: Override) -> None:
    replay = await _replay(store, game.trial_copy(), entries, change, preview=True)
    warnings = []
    if dropped := list(filter(history.is_move, replay.dropped)):
        warnings.append(f"That would drop {history.name_moves(dropped)}, as no longer legal.")
    if replay.cut_short:
        warnings.append(f"It would cut short {history.name_moves(replay.cut_short)}.")
    if unsure := list(filter(history.is_move, replay.unsure)):
        warnings.append(f"It calls for new dice or cards, and may then drop {history.name_moves(unsure)}.")
    if warnings:
        raise history.NeedsConfirming(" ".join(warnings))


async def _replay(
    store: Store, game: LoadedGame, entries: list[Entry], change: Override, *, preview: bool
) -> Replay:
    replay = Replay()
    await store.games.check_out(game, entries[0].parent)
    ended_early: list[SeatId] = []
    first_made = len(game.changes.entries)
    for index, old in enumerate(entries):
        content = game.current.content
        if isinstance(old.input, runner.UsePack):
            game.current.content = await store.games.content(game.ruleset, old.input.pack)
        if (
            old.seat in ended_early
            and isinstance(old.input, runner.Move)
            and old.input.orders == END_TURN.orders
        ):
            ended_early.remove(old.seat)  # The new faces ended that turn already.
            _keep_words(game, old)
            continue
        try:
            new = _redo(game, old, preview=preview)
            # Play went on from a turn that had ended by itself, so it must not reopen now.
            if old.ends_turn and not new.ends_turn and entries[index + 1 :] and _may_end_turn(game, old.seat):
                _redo(
                    game,
                    replace(
                        old,
                        input=END_TURN,
                        say=None,
                        rolls=_unused(old, new),
                        draws=old.draws[len(new.draws) :],
                    ),
                    preview=preview,
                )
        except FreshChance:
            replay.unsure = entries[index + 1 :]
            break
        except Refusal as refusal:
            if not index:
                raise Refusal(
                    f"With those faces, move {old.number} itself would be refused: {refusal}"
                ) from None
            game.use_state(game.snapshot, content)
            replay.dropped = entries[index:]
            break
        if not index:
            _check_used(change, [roll for made in game.changes.entries[first_made:] for roll in made.rolls])
        ended_early += [old.seat] if new.ends_turn and not old.ends_turn else []
        replay.cut_short += [old] if index and new.stopped and not old.stopped else []
    return replay


def _redo(game: LoadedGame, old: Entry, *, preview: bool) -> Entry:
    """Runs a move again, under the standing orders and powers of its own day."""
    assert old.input
    game.current.presets = copy.deepcopy(old.presets)
    game.current.gm_seats = [*game.current.gm_seats, old.seat] if old.as_gm else game.current.gm_seats
    for roll in old.rolls:
        if not roll.key:
            game.ruleset.upgrade_roll(roll)
    chance = Chance(game.meta.counters, old.rolls, old.draws, preview=preview)
    new, t = moves.run_input(game, old.seat, old.input, chance)
    new.person, new.by, new.say = old.person, old.by, old.say
    game.append(new, t)
    if old.person in game.meta.members:
        member = game.member(old.person)
        member.last_move = new.number if member.last_move == old.number else member.last_move
        member.last_words = new.number if member.last_words == old.number else member.last_words
    sizes = [(roll.number, len(roll.dice)) for roll in old.rolls]
    game.changes.unchanged_rolls += [
        roll.number for roll in new.rolls if (roll.number, len(roll.dice)) in sizes
    ]
    moves.deliver_private(game, new, t)
    game.meta.held += [new.number] if new.is_public else []
    return new


def _may_end_turn(game: LoadedGame, seat: SeatId) -> bool:
    if not game.ruleset.has_done or seat not in game.waiting():
        return False
    return not legal.why_not(game.current, seat, legal.action_named(game.current, seat, "done"))


def _unused(old: Entry, new: Entry) -> list[Roll]:
    return [roll for roll in old.rolls if all(roll.number != kept.number for kept in new.rolls)]


def _keep_words(game: LoadedGame, old: Entry) -> None:
    if old.say:
        speech = Entry(seat=old.seat, character=old.character, person=old.person, say=old.say)
        game.meta.held.append(game.append(speech).number)
