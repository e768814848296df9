"""Holds a ruleset, and each of its moves, to what it declares: its keys, its topics and its story."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, structs

from bot.cli.checks.faults import Fault
from bot.documents.story.telling import slots_of
from rules.engine import AnyRuleset, Story
from rules.engine.model.events import CommonTopic, Event
from rules.engine.model.move_context import AnyMoveContext
from rules.engine.model.ruleset import DONE, rules_of
from rules.engine.model.story import Lines

ENGINE_DRAWS = ("question", "sealed answers")
LONGEST_BUTTON = 80


def check_ruleset(ruleset: AnyRuleset) -> None:
    if len(ruleset.how_to_play) != 3:
        raise Fault("how_to_play must be three short lines", "how_to_play")
    titles = [action.title for action in ruleset.actions]
    for action in ruleset.actions:
        if titles.count(action.title) > 1 or len(action.title) > LONGEST_BUTTON:
            raise Fault(
                f"the button “{action.title}” needs a label of its own, of up to {LONGEST_BUTTON} characters",
                f'"{action.name}"',
            )
        if action.name == DONE and any(param.required for param in action.params):
            raise Fault("the action “done” can require no parameter", f'"{DONE}"')
        if len({param.help for param in action.params}) < len(action.params):
            raise Fault(f"each parameter of “{action.name}” needs its own help", f'"{action.name}"')
    for topic in ruleset.topics(ruleset.builtin_content()):
        if not list(map(str, topic.lines)):
            raise Fault(f"the topic “{topic.name}” has no lines", "topics")


def ids_in(value: Any) -> Iterator[Any]:
    """What a state knows its things by: the keys of its maps, and its fields named `id`."""
    if isinstance(value, Struct):
        fields = structs.asdict(value)
        yield from [fields["id"]] if "id" in fields else []
        yield from ids_in(list(fields.values()))
    elif isinstance(value, dict):
        yield from value
        yield from ids_in(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from ids_in(item)


def _is_declared_draw(t: AnyMoveContext, key: str) -> bool:
    """A declared key, an id, or a declared key and then an id."""
    declared = rules_of(t).draw_keys
    if key in (*declared, *ENGINE_DRAWS):
        return True
    endings = {key, *(key.removeprefix(f"{start} ") for start in declared)}
    return not endings.isdisjoint(ids_in(t.state))


def _undeclared(ruleset: AnyRuleset, key: str, declaration: str) -> Fault:
    return Fault(f"add {str(key)!r} to {ruleset.name}'s {declaration}", f'"{key}"')


def check_topics(ruleset: AnyRuleset, events: Iterable[Event]) -> None:
    topics = {*ruleset.event_topics, *CommonTopic}
    for event in (event for event in events if event.kind != "notice"):  # Which is never stored.
        if not event.topic:
            raise Fault(f"give “{event.text}” a topic", event.text.form)
        if event.topic not in topics:
            raise _undeclared(ruleset, event.topic, "event_topics")


def forms_of(*lines: Lines) -> list[str]:
    return [form for each in lines for form in (*each.headlines, *each.lines)]


def check_story(ruleset: AnyRuleset, events: Iterable[Event]) -> None:
    """In a game that has a story, each public event has lines, and every one of them can be filled."""
    story = ruleset.story()
    for event in events if story.beats else ():
        is_plain = event.kind in ("prose", "notice") or (event.kind == "heading" and event.facts is None)
        is_told = event.audience is None and not is_plain and event.topic not in list(CommonTopic)
        if is_told and (lack := _lack(story, event)):
            raise Fault(lack, event.text.form)


def _lack(story: Story, event: Event) -> str:
    if event.facts is None:
        return f"give “{event.text}” its facts"
    if not (beat := story.beat(event)):
        key = "/".join(filter(None, [event.topic, event.beat or event.outcome]))
        return f'write lines under [beats."{key}"] in the story, for “{event.text}”'
    if event.weight == "major" and not beat.headlines:
        return f"a major event needs headlines: “{event.text}”"
    if event.weight == "major" and beat.face not in event.facts:
        return f"give the fact “{beat.face}”, which names whom to picture, to “{event.text}”"
    for form in (beat.result, *forms_of(beat, *beat.own_lines(event))):
        if missing := {name.lower() for name in slots_of(form)[1]} - set(event.facts):
            return f"“{form}” needs the fact {', '.join(sorted(missing))}, which “{event.text}” does not give"
    return ""


def check_move(t: AnyMoveContext, *, public_rolls: bool = True) -> None:
    ruleset = rules_of(t)
    check_topics(ruleset, t.events)
    check_story(ruleset, t.events)
    for roll in t.chance.rolls:
        if roll.key not in list(ruleset.roll_keys):
            raise _undeclared(ruleset, roll.key, "roll_keys")
        if roll.audience is None and not public_rolls:
            raise Fault(f"PUBLIC_ROLLS is off, but {roll.key!r} is rolled in public", f'"{roll.key}"')
    for key in (draw.key.partition(" ")[2] for draw in t.chance.draws):
        if not _is_declared_draw(t, key):
            raise _undeclared(ruleset, key, "draw_keys")
