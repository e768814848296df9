"""docs/stored-keys.md lists all that is stored, and none of it has changed."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct, field

from rules import catalog
from rules.engine import Saved
from scripts import stored_keys
from scripts.stored_keys import MARKER, in_code, in_section, problems, read, shape, updated

PAGE = stored_keys.PAGE.read_text("utf-8")


def test_the_page_and_the_code_hold_the_same_keys():
    if found := problems(read(PAGE), in_code()):
        pytest.fail("\n".join(found), pytrace=False)


def struct(*fields, name="Hero", **settings):
    return defstruct(name, fields, bases=(Saved,), **settings)


def keys(kind):
    return in_section("Game", shape("state", struct(("heroes", list[kind]), name="State")))


HP, NAME = ("hp", int), ("name", str)
GONE, NO_DEFAULT = "the code no longer has it", "Give it a default"
BREAKS = {
    "a renamed field": (struct(HP), struct(("life", int)), "`hp: int`", GONE),
    "a new `rename`": (struct(HP), struct(HP, rename="upper"), "`hp: int`", GONE),
    "a changed type": (struct(HP), struct(("hp", str)), "`hp: int`", GONE),
    "a new limit": (struct(HP), struct(("hp", Annotated[int, Meta(ge=1)])), "`hp: int`", GONE),
    "a lost default": (struct((*HP, 0)), struct(HP), "`hp?: int`", GONE),
    "a changed default that is never written": (
        *(struct((*HP, default), omit_defaults=True) for default in (3, 4)),
        "`hp?: int = 3`",
        GONE,
    ),
    "a renamed tag": (struct(tag="feed"), struct(tag="eat"), "`(feed)`", GONE),
    "a renamed tag field": (struct(tag="feed"), struct(tag="feed", tag_field="is"), "`tag in type`", GONE),
    "a renamed literal": (Literal["up", "out"], Literal["up", "down"], '`"out"`', GONE),
    "a renamed enum value": (StrEnum("S", {"OUT": "out"}), StrEnum("S", {"OUT": "down"}), '`"out"`', GONE),
    "swapped positions": (
        struct(NAME, ("side", str), array_like=True),
        struct(("side", str), NAME, array_like=True),
        "`0 name: str`",
        GONE,
    ),
    "a new field with no default": (struct(HP), struct(HP, NAME), "`name: str`", NO_DEFAULT),
    "a first field with no default": (struct(tag="feed"), struct(HP, tag="feed"), "`hp: int`", NO_DEFAULT),
}


@pytest.mark.parametrize(("before", "after", "key", "advice"), BREAKS.values(), ids=BREAKS)
def test_a_break_is_named_and_regenerating_does_not_hide_it(before, after, key, advice):
    page = updated(MARKER, keys(before))
    assert problems(read(page), keys(before)) == []
    for each in (page, updated(page, keys(after))):
        assert any(key in line and advice in line for line in problems(read(each), keys(after)))


HARMLESS = {
    "a renamed class": (struct(HP, tag="feed"), struct(HP, tag="feed", name="Champion")),
    "a renamed field that keeps its key": (struct(HP), struct(("life", int, field(name="hp")))),
    "reordered fields": (struct(HP, NAME), struct(NAME, HP)),
    "a renamed enum and member": (StrEnum("Stage", {"OUT": "out"}), StrEnum("Phase", {"DOWN": "out"})),
}


@pytest.mark.parametrize(("before", "after"), HARMLESS.values(), ids=HARMLESS)
def test_a_change_that_stores_the_same_passes(before, after):
    assert problems(read(updated(MARKER, keys(before))), keys(after)) == []


def test_a_new_key_fails_until_the_script_has_listed_it():
    page, now = updated(MARKER, keys(struct(HP))), keys(struct(HP, ("pet", struct(NAME) | None, None)))
    assert "Game, `state.heroes[].pet`: `name: str` is not listed. Run" in problems(read(page), now)[0]
    assert problems(read(updated(page, now)), now) == []


def test_renames_planted_in_a_real_ruleset_are_caught(monkeypatch):
    ruleset = catalog.ruleset("scoobies")
    actions = [replace(each, name="brawl") if each.name == "fight" else each for each in ruleset.actions]
    monkeypatch.setattr(ruleset, "actions", actions)
    monkeypatch.setattr(ruleset, "roll_keys", [key for key in ruleset.roll_keys if key != "evade"])
    monkeypatch.delitem(ruleset.builtin_content().species, list(ruleset.builtin_content().species)[-1])
    listed = [key for key in read(PAGE) if key.section == "Ruleset scoobies"]
    found = problems(listed, in_section("Ruleset scoobies", stored_keys.ruleset_keys(ruleset)))
    for key in ("`actions`: `fight`", "`roll keys`: `evade`", "`species`: "):
        assert any(key in line and GONE in line for line in found), key
