"""Changes a roll already made, and works out again all that followed from it."""

import re

from bot.referee import free_rolls, posting, rooms
from bot.referee.revising import correction, history
from bot.referee.revising.replay import Replay, check_used, unchanged_rolls
from bot.store.loaded_game import LoadedGame
from bot.store.records import Entry, Override
from bot.store.store import Store
from rules.engine import GM, Refusal, Roll, Text, UserText, plural, signed, text
from rules.engine.dice import Die
from rules.engine.model.events import CommonTopic, Event
from rules.engine.names import find
from rules.engine.typed.normalise import normalise

MOST_REPOSTED = 30  # Commits since the roll. Any further back, and the override is a correction.


def read_faces(typed: str, sides: int, names: tuple[str, ...] = ()) -> list[int]:
    faces = []
    for word in re.split(r"[\s,;]+", normalise(typed).strip(' ,;.[]()`*"')):
        if names and (word in names or not word.isdecimal()):
            faces.append(names.index(find(word, dict.fromkeys(names), "face of that die")) + 1)
        elif word.isdecimal() and len(word) < 9 and 1 <= int(word) <= sides:
            faces.append(int(word))
        else:
            raise Refusal(f"Faces are numbers from 1 to {sides:,} with spaces between them, such as: 6 4")
    return faces


async def _trail(store: Store, game: LoadedGame, number: int) -> tuple[Entry, Roll, list[Entry]]:
    """The entry that made a roll, the roll, and the commits to run again, oldest first.

    They start with that entry, or earlier if a correction since has made its parent's state out of date.
    """
    rolls = game.meta.counters.rolls
    if not 1 <= number <= rolls:
        latest = f"The latest is #{rolls}." if rolls else "None has been made."
        raise Refusal(f"There is no roll #{number}. {latest}")
    commits: list[Entry] = []
    found, earliest = None, game.meta.entries
    async for entry, stands in store.log.backwards(game):
        if stands and entry.input:
            commits.append(entry)
            earliest = min([earliest, *(revision.number for revision in entry.revisions)])
        if stands and not found and (roll := next((r for r in entry.rolls if r.number == number), None)):
            found = entry, roll
        if found and (found[0].formula or (stands and entry.input and entry.number <= earliest)):
            return *found, commits[::-1]
    raise Refusal(
        f"Roll #{number} was taken back, and no longer counts. The roll option lists those that do."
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
    entry, roll, commits = await _trail(store, game, number)
    rooms.recall(game, entry)
    # The room that was shown the roll is told. A move of another room may have rolled it, as a turn passed.
    told = (event.room for event in entry.events if event.is_posted and event.audience == roll.audience)
    game.enter(entry.room if roll.audience in (None, entry.audience) else next(told, entry.room))
    shown_before = " ".join(roll.shown)
    record = _change(roll, faces, bonus)
    line = _announcement(game, roll, record, shown_before, reason, entry)
    note = Entry(
        person=game.actor,
        by="gm",
        events=[Event(line, topic=CommonTopic.OVERRIDE, weight="major")],
        override=record,
    )
    if entry.formula:
        check_used(record, free_rolls.redo(game, entry, note).rolls)
        return
    is_far = len(commits) > MOST_REPOSTED + 1 or any(commit.revisions for commit in commits)
    # Where the bot keeps no rules, one move seldom stands on another.
    # Other rooms' moves are not posted again, so a correction serves for those too.
    corrects = is_far or any({commit.room, *commit.posted_in} != {game.room} for commit in commits)
    skips = corrects and game.ruleset.is_endless(game.current)
    seat = game.seat_of(game.actor)
    if not confirm and seat != GM and not game.over and seat not in (roll.audience or [seat]):
        # A preview for each face in turn would show a seated GM what the roll fed, with no trace.
        raise history.NeedsConfirming(
            f"Roll #{number} is secret from your seat, so what it would change or drop cannot be shown."
        )
    if not confirm:
        preview = Replay(commits, entry, record, preview=True, skips=skips)
        far = await correction.describe(store, game, preview) if is_far else None
        await _ask_first(store, game, preview, far)
    replay = Replay(commits, entry, record, skips=skips)
    await (correction.correct if corrects else _branch)(store, game, replay, note)


async def _ask_first(store: Store, game: LoadedGame, replay: Replay, far: str | None) -> None:
    """`far` describes a correction, for which the preview has been run already."""
    warnings = []
    if not far:
        async for _ in replay.run(store, game.trial_copy()):
            pass
    if dropped := history.moves_to_name(game, replay.dropped):
        warnings.append(f"That would drop {history.name_moves(dropped)}, as no longer legal.")
    if cut_short := history.moves_to_name(game, replay.cut_short):
        warnings.append(f"It would cut short {history.name_moves(cut_short)}.")
    if unsure := history.moves_to_name(game, replay.unsure):
        lost = "is dropped" if replay.skips else "is dropped with those after it"
        warnings.append(
            "That needs new dice or cards. The bot will roll or draw them, then replay "
            f"{history.name_moves(unsure)} with the same dice as before. A move stands unless the new result "
            f"makes it illegal: then it {lost}, and the table is told."
        )
    warnings += [far] if far else []
    if warnings:
        warnings += ["It may reopen this finished game."] if game.current.ending else []
        raise history.NeedsConfirming(" ".join(warnings))


async def _branch(store: Store, game: LoadedGame, replay: Replay, note: Entry) -> None:
    """Every move since the roll becomes a new commit, and is posted again."""
    was_over = history.prepare_branch(game)
    game.here.held.append(game.append(note).number)
    async for old, made in replay.run(store, game):
        if not made and old.say:
            speech = Entry(seat=old.seat, character=old.character, person=old.person, say=old.say)
            game.here.held.append(game.append(speech).number)
        if made and (member := game.meta.members.get(old.person)):
            member.last_move = made[0].number if member.last_move == old.number else member.last_move
            member.last_words = made[0].number if member.last_words == old.number else member.last_words
        game.changes.unchanged_rolls += unchanged_rolls(old, made, replay.change)
        for new in made:
            for key in new.posted_in:
                with game.inside(key):
                    game.here.held.append(new.number)
    if named := history.moves_to_name(game, replay.dropped):
        posting.note(game, "No longer legal, and so dropped: {}.", history.number_moves(named))
    lost = [*filter(history.is_move, replay.dropped), *replay.cut_short]
    history.settle_branch(game, replay.entries, lost, note.number, was_over=was_over)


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


def _announcement(
    game: LoadedGame, roll: Roll, record: Override, before: str, reason: str | None, entry: Entry
) -> Text:
    why = text(" Reason: {}", UserText(reason)) if reason else ""
    if record.secret and roll.audience != entry.audience:
        return posting.intervention(game, "overrides secret roll #{}.{}", roll.number, why)
    faces = text("`{}` → `{}`", before, " ".join(roll.shown))
    if record.bonus is not None:
        faces = text("{}, with the bonus now {}", faces, signed(record.bonus))
    change = free_rolls.as_rolled(entry, text("({}): {}", roll.label, faces))
    return posting.intervention(game, "overrides roll #{} {}.{}", roll.number, change, why)
