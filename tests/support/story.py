"""Holds each event to its game's story: it has lines, and every one of them can be filled."""

from bot.documents.story.telling import slots_of
from rules.engine.model.events import CommonTopic


def forms_of(*lines):
    return [form for each in lines for form in (*each.headlines, *each.lines)]


def check_events(ruleset, events):
    story = ruleset.story()
    for event in events if story.beats else ():
        if (
            event.audience is not None
            or event.kind in ("prose", "notice")
            or event.topic in list(CommonTopic)
        ):
            continue
        if event.kind == "heading" and event.facts is None:
            continue
        assert event.facts is not None, f"give “{event.text}” its facts"
        beat = story.beat(event)
        assert beat, f"write lines for {event.topic}/{event.beat or event.outcome}: “{event.text}”"
        assert beat.headlines or event.weight != "major", f"a major event needs headlines: “{event.text}”"
        assert event.weight != "major" or beat.face in event.facts, f"picture someone for “{event.text}”"
        for form in (beat.result, *forms_of(beat, *beat.own_lines(event))):
            missing = {name.lower() for name in slots_of(form)[1]} - set(event.facts)
            assert not missing, f"“{form}” needs {missing}, which “{event.text}” does not give"
