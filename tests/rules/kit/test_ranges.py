from typing import Annotated

import pytest
from msgspec import Meta, field

from rules.engine import Refusal, Saved, state_paths
from rules.kit.ranges import Count, Positive
from tests.rules.engine.toy import Pot, Toy
from tests.support.bench import Bench


class Imp(Saved, tag="imp"):
    life: Count = 0


class Ogre(Saved, tag="ogre"):
    life: Positive = field(default=1, name="hp")


class Spot(Saved, array_like=True, tag="spot"):
    row: Positive = 1


class Cave(Pot):
    fear: Count = 0
    faces: list[Annotated[int, Meta(ge=1, le=6, description="A die")]] = field(default_factory=lambda: [1, 6])
    foes: dict[str, Imp | Ogre] = field(default_factory=lambda: {"Imp": Imp(), "Mr. Big": Ogre()})
    debt: Annotated[int, Meta(lt=1)] | None = None
    span: tuple[int, Annotated[int, Meta(gt=1)]] = (0, 2)
    spot: Spot = field(default_factory=Spot)


class Caves(Toy):
    state_type = Cave

    def new_state(self):
        return Cave()


def edit(path, typed):
    return state_paths.edited(Bench(Caves(), "One", "Two").game, path, typed).state


@pytest.mark.parametrize(
    ("path", "typed", "reason"),
    [
        ("fear", "-1", "fear must be 0 or more."),
        ("faces.1", "7", "faces.1 runs from 1 to 6."),
        ("faces", "[2, 3, 0]", "faces.2 runs from 1 to 6."),
        ("foes.Mr. Big.hp", "0", "foes.Mr. Big.hp must be 1 or more."),
        ("foes.Bat", '{"type": "imp", "life": -2}', "foes.Bat.life must be 0 or more."),
        ("debt", "1", "debt must be 0 or less."),
        ("span.1", "1", "span.1 must be 2 or more."),
        ("spot.1", "0", "spot.1 must be 1 or more."),
    ],
)
def test_an_edit_out_of_range_is_refused_with_the_path_and_the_range(path, typed, reason):
    with pytest.raises(Refusal) as refusal:
        edit(path, typed)
    assert str(refusal.value) == f"That would break the game: {reason}"


def test_the_ends_of_a_range_are_allowed():
    assert edit("faces", "[6, 1]").faces == [6, 1]


@pytest.mark.parametrize(
    ("path", "typed"), [("fear", "lots"), ("fear", "-0.5"), ("foes", "[]"), ("spot", "[]")]
)
def test_a_value_of_the_wrong_type_is_not_called_out_of_range(path, typed):
    with pytest.raises(Refusal, match=f"does not fit {path}"):
        edit(path, typed)
