"""Overrides a roll of long ago. The log stays as it is, and one new commit revises what the roll fed."""

from dataclasses import dataclass, field

from bot.referee import posting
from bot.referee.revising import history
from bot.referee.revising.replay import Replay, correction_entry, unchanged_rolls
from bot.store.loaded_game import MOST_MAIL, Changes, LoadedGame
from bot.store.records import Entry, PersonId, Revision, move_number
from bot.store.store import Store
from rules.engine import Text, plural, text
from rules.engine.model.events import CommonTopic, Event


@dataclass
class _Outcome:
    revisions: dict[int, Revision] = field(default_factory=dict)
    fed: list[Entry] = field(default_factory=list)  # Later commits that the table will read differently.
    mail: list[tuple[PersonId, Text]] = field(default_factory=list)
    unchanged_rolls: list[int] = field(default_factory=list)


async def describe(store: Store, game: LoadedGame, replay: Replay) -> str:
    """What it would touch, for the GM to confirm. `replay` is a preview."""
    assert replay.changed
    trial = game.trial_copy()
    fed = (await _work_out(store, trial, replay)).fed
    lines = [f"That roll is far back. The override would change move {move_number(replay.changed.number)}"]
    if fed:
        lines.append(f" and with it {history.name_moves(fed)}")
    elif not (replay.dropped or replay.unsure):
        lines.append(" and no other that is public")
    if not replay.unsure and trial.current.round != game.current.round:
        lines.append(f", and put the game in round {trial.current.round}")
    return "".join([*lines, ". The table gets one notice."])


async def correct(store: Store, game: LoadedGame, replay: Replay, note: Entry) -> None:
    assert replay.changed
    was_over = history.prepare_branch(game)
    trial = game.copy_for_replay()
    outcome = await _work_out(store, trial, replay)
    revisions = outcome.revisions
    if replay.skips:
        revisions |= {old.number: Revision(old.number, dropped=True) for old in replay.dropped}
    elif replay.dropped:
        # Corrections go with the dropped commits, so what they said of earlier ones is said again.
        carried = {each.number: each for old in replay.dropped for each in old.revisions}
        revisions = {n: each for n, each in (carried | revisions).items() if n < replay.dropped[0].number}
        await store.games.check_out(game, replay.dropped[0].parent)
    lost = list(filter(history.is_move, replay.dropped))
    fed = [old for old in outcome.fed if old.is_public or game.room in old.posted_in]
    note.events += _summary(game.room, revisions[replay.changed.number], fed, lost)
    game.here.held.append(game.append(note).number)
    game.append(correction_entry(game, trial.current, revisions.values()), trial.current)
    game.texts.drop_new_unless_in(game.snapshot.state, *game.changes.bodies.values())
    game.changes.unchanged_rolls += outcome.unchanged_rolls
    replaced = sorted([replay.changed, *outcome.fed, *lost], key=lambda old: old.number)
    history.settle_branch(
        game,
        replaced,
        lost + replay.cut_short,
        note.number,
        was_over=was_over,
        in_place=True,
    )
    for key in dict.fromkeys(key for old in outcome.fed for key in old.posted_in if key != game.room):
        if not key or game.room_at(key):
            with game.inside(key):
                posting.announce_gm(
                    game, "has changed a roll that moves here rest on. `/recap` has the new figures."
                )
    for person, line in outcome.mail[:MOST_MAIL]:
        game.send_mail(person, note.number, line)


async def _work_out(store: Store, trial: LoadedGame, replay: Replay) -> _Outcome:
    outcome = _Outcome()
    async for old, made in replay.run(store, trial):
        revision = Revision(
            old.number,
            [event for new in made for event in new.events],
            [roll for new in made for roll in new.rolls],
            [draw for new in made for draw in new.draws],
            stopped=any(new.stopped for new in made),
            ends_turn=any(new.ends_turn for new in made),
            dropped=not made,
        )
        if old is replay.changed or _substance(revision) != _substance(old):
            outcome.revisions[old.number] = revision
            outcome.mail += trial.changes.mail
            outcome.unchanged_rolls += unchanged_rolls(old, made, replay.change)
            if old is not replay.changed and _public_lines(revision) != _public_lines(old):
                outcome.fed.append(old)
        trial.changes = Changes()  # Or every state on the way would stay in memory.
    return outcome


def _substance(made: Entry | Revision) -> object:
    lines = [(str(event.text), event.audience) for event in made.events]
    return lines, [(roll.number, roll.dice) for roll in made.rolls], made.draws, made.ends_turn


def _public_lines(made: Entry | Revision) -> list[str]:
    return [str(event.text) for event in made.events if event.is_posted]


def _summary(room: str, revised: Revision, fed: list[Entry], lost: list[Entry]) -> list[Event]:
    def line(words: Text) -> Event:
        return Event(words, topic=CommonTopic.OVERRIDE)

    move, own = (
        move_number(revised.number),
        [event for event in revised.events if event.is_posted and event.room == room],
    )
    lines = [line(text("Move {} now reads:", move)), *own] if own else []
    if fed:
        later = plural(len(fed), "later move")
        lines.append(line(text("That changes {}. `/recap since:move {}` has the new figures.", later, move)))
    if shown := [old for old in lost if old.is_public or room in old.posted_in]:
        lines.append(line(text("No longer legal, and so dropped: {}.", history.number_moves(shown))))
    return lines
