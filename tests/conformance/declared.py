"""Holds each move of the shared suites to what its ruleset and its profile declare."""

from msgspec import Struct, structs

from bot.cli.simulate import Simulation
from rules.engine.model.events import CommonTopic
from tests.support import story

ENGINE_DRAWS = ("question", "sealed answers")


def ids_in(value):
    """What a state knows its things by: the keys of its maps, and its fields named `id`."""
    if isinstance(value, Struct):
        yield from [value.id] if "id" in value.__struct_fields__ else []
        yield from ids_in(structs.astuple(value))
    elif isinstance(value, dict):
        yield from value
        yield from ids_in(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from ids_in(item)


def _is_declared_draw(t, key):
    """A declared key, an id, or a declared key and then an id."""
    declared = t.ruleset.draw_keys
    if key in (*declared, *ENGINE_DRAWS):
        return True
    endings = {key, *(key.removeprefix(f"{start} ") for start in declared)}
    return not endings.isdisjoint(ids_in(t.state))


def check_topics(ruleset, events):
    topics = {*ruleset.event_topics, *CommonTopic}
    for event in events:
        if event.kind != "notice":  # Which is never stored.
            assert event.topic, f"give “{event.text}” a topic"
            assert event.topic in topics, f"add {event.topic!r} to {ruleset.name}'s event_topics"


def check_move(setup, t):
    check_topics(t.ruleset, t.events)
    story.check_events(t.ruleset, t.events)
    for roll in t.chance.rolls:
        assert roll.key in list(t.ruleset.roll_keys), f"add {roll.key!r} to {setup.name}'s roll_keys"
        assert setup.rolls_in_public or roll.audience is not None, (
            f"PUBLIC_ROLLS is off, but not {roll.key!r}"
        )
    for key in (draw.key.partition(" ")[2] for draw in t.chance.draws):
        assert _is_declared_draw(t, key), f"add {key!r} to {setup.name}'s draw_keys"


class CheckedSimulation(Simulation):
    def __init__(self, setup, seed):
        self.setup = setup
        super().__init__(setup.ruleset, setup.players, seed, setup.scenario, setup.options)

    def run(self, seat, given):
        t = super().run(seat, given)
        check_move(self.setup, t)
        return t
