"""A parameter is checked against its function when the action is declared."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import pytest

from rules.engine import Kind, Param, RuleError, UserText, action

CARD = Param("card", "Which")
OPTIONAL = Param("card", "Which", required=False)


def declare(effect, *params):
    return action("play", "Play", *params)(effect)


def annotated(annotation):
    def effect(t, seat, card): ...

    effect.__annotations__["card"] = annotation
    return effect


@pytest.mark.parametrize(
    ("effect", "params"),
    [
        (lambda t, seat, card: None, [CARD]),
        (lambda t, seat, *, card="": None, [OPTIONAL]),
        (lambda t, seat, **given: None, [CARD]),
        (lambda t, seat, spare=1: None, []),
        (lambda *_, card: None, [CARD]),
        (lambda t, seat, *_: None, []),
        (lambda t, seat, with_, face_up: None, [Param("with", "What"), Param("face-up", "How")]),
    ],
)
def test_a_function_that_can_take_the_parameters_is_accepted(effect, params):
    assert declare(effect, *params).effect is effect


@pytest.mark.parametrize(
    ("effect", "params", "said"),
    [
        (lambda t, seat, crad="": None, [CARD], "it takes no `card`"),
        (lambda t, seat, card, count: None, [CARD], "no Param gives it `count`"),
        (lambda t, seat, card: None, [OPTIONAL], "`card` is optional, so it needs a default"),
        (lambda t, seat, card, /: None, [CARD], "it takes no `card`"),
        (lambda t: None, [], "the game and the seat first"),
        (lambda t, seat, **given: None, [Param("seat", "Whose")], "`seat` would be given twice"),
        (lambda t, seat, **given: None, [CARD, CARD], "`card` would be given twice"),
    ],
)
def test_a_function_that_would_fault_in_a_move_is_refused(effect, params, said):
    with pytest.raises(RuleError, match=f"“play” does not fit its function: .*{said}"):
        declare(effect, *params)


@pytest.mark.parametrize(
    ("kind", "annotation"),
    [
        (Kind.CHOICE, str), (Kind.CHOICE, Literal["a", "b"] | None), (Kind.CHOICE, Any), (Kind.CHOICE, "str"),
        (Kind.TEXT, str), (Kind.TEXT, UserText | None), (Kind.FLAG, bool),
        (Kind.NUMBER, int | None), (Kind.NUMBER, Annotated[int, "ranged"]), (Kind.NUMBER, "NotImportedAtRunTime"),
        (Kind.MANY, list[str]), (Kind.MANY, Sequence[str]), (Kind.MANY, Sequence[Literal["a"]]),
    ],
)  # fmt: skip
def test_an_annotation_may_be_anything_that_the_value_fits(kind, annotation):
    assert declare(annotated(annotation), Param("card", "Which", kind=kind)).params[0].kind is kind


@pytest.mark.parametrize(
    ("kind", "annotation"),
    [
        (Kind.CHOICE, int), (Kind.CHOICE, UserText), (Kind.CHOICE, Sequence[str]), (Kind.CHOICE, Literal[1]),
        (Kind.CHOICE, "int | None"), (Kind.NUMBER, str), (Kind.NUMBER, bool), (Kind.NUMBER, Annotated[str, "x"]),
        (Kind.FLAG, str), (Kind.MANY, str), (Kind.MANY, tuple[str, ...]), (Kind.MANY, list[int]),
    ],
)  # fmt: skip
def test_an_annotation_that_the_value_does_not_fit_is_refused(kind, annotation):
    with pytest.raises(RuleError, match=r"`card` arrives as .* annotation rules out"):
        declare(annotated(annotation), Param("card", "Which", kind=kind))
