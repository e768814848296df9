"""Events become cards: one line from the story for each, picked by the move's number."""

import msgspec
import pytest

from bot.documents.blocks import Board, Document
from bot.documents.story import bookends, log
from bot.documents.story.telling import Telling
from bot.render.dialects import DISCORD_MARKDOWN
from bot.render.markup import render
from bot.store.records import Entry, Look, Portrait
from rules.engine import Picture, Story, UserText, meter, runner, text
from rules.engine.model.events import event
from rules.engine.text import Faces

STORY = """
cast.Ogre = { colour = "#112233", icon = "👹" }
[beats.walk]
headlines = ["{who} walks"]
lines = ["w1", "w2", "w3", "w4"]
result = "To {place}."
[beats."hit/success"]
icon = "⚔️"
rank = 2
face = "foe"
headlines = ["{who} hits {foe}"]
lines = ["{Foe} reels 1.", "{Foe} reels 2.", "{Foe} reels 3.", "{Foe} reels 4."]
result = "**{harm}** damage."
if.foe.Ogre.lines = ["The ogre bellows."]
"""


def telling(*, brief=True, **look):
    made = Telling(Look(**look), brief=brief)
    made.story = msgspec.toml.decode(STORY, type=Story)
    return made


def hit(foe="the rat", **meaning):
    working = text("Skill 3 + 1: {}", Faces(7, "6 2"))
    facts = {"who": "Mira", "foe": foe, "harm": 2}
    return event(working, "line", None, {"topic": "hit", "outcome": "success", "facts": facts} | meaning)


def walk(place="the gate", **meaning):
    return event(
        text("Walks."), "line", None, {"topic": "walk", "facts": {"who": "Mira", "place": place}} | meaning
    )


def turn(*events, move=5):
    return Entry(
        move, round=1, seat="s1", character=UserText("Mira"), input=runner.Move([]), events=list(events)
    )


def shown(*events, move=5, **how):
    return render(Document(log.cards([turn(*events, move=move)], telling(**how))), DISCORD_MARKDOWN)


def test_a_card_has_the_best_headline_its_dice_and_a_line_for_the_routine():
    lines = shown(walk(weight="routine"), walk("the well", weight="routine"), hit()).split("\n")
    assert lines[:3] == [
        "### Mira hits the rat",
        "-# Round 1 · Mira · move 5",
        "-# To the gate · To the well",
    ]
    assert lines[3].startswith("⚔️ The rat reels ")
    assert lines[3].endswith(" **2** damage.")
    assert lines[4:] == ["-# 🎲 `6 2` #7"]


def test_a_long_run_of_routine_is_counted_and_cut_but_keeps_its_dice():
    steps = [walk(place, weight="routine") for place in "aaabcdefghi"]
    folded = shown(*steps, hit(weight="routine"), hit()).split("\n")[2]
    assert folded.startswith("-# To a ×3 · To b · ")
    assert folded.endswith("To g · **2** damage 🎲 `6 2` #7 · 2 more in Details")


def test_the_full_telling_has_the_same_line_and_the_working():
    line = shown(hit()).split("\n")[2].removesuffix(" **2** damage.")
    assert shown(hit(), brief=False).split("\n")[2:] == [line, "-# Skill 3 + 1: 🎲 `6 2` (#7)"]


@pytest.mark.parametrize("stride", [1, 10])
def test_the_moves_number_picks_among_all_the_lines(stride):
    picked = [shown(hit(), move=move * stride).split("\n")[2] for move in range(1, 40)]
    assert len(set(picked)) == 4
    assert picked[0] == shown(hit(), move=stride).split("\n")[2]


def test_a_name_has_lines_of_its_own_and_a_major_event_uses_only_those():
    assert len({shown(hit("Ogre"), move=move).split("\n")[2] for move in range(1, 80)}) == 5
    assert all("bellows" in shown(hit("Ogre", weight="major"), move=move) for move in range(1, 20))


def test_a_major_event_has_a_card_of_its_own_with_a_picture_and_a_round_has_the_board():
    closing = event(text("End of round 1"), "heading", None, {"topic": "round-end"})
    cards = log.cards([turn(walk(), hit("Ogre", weight="major"), closing)], telling(), boards_of=3)
    assert [(card.kind, card.colour == "#112233") for card in cards] == [
        ("turn", False),
        ("moment", True),
        ("round", False),
    ]
    assert isinstance(cards[1].blocks[0], Picture)
    assert cards[2].blocks == [Board(3, 5)]


@pytest.mark.parametrize(
    ("happened", "how"),
    [(hit(), {"narration": False}), (hit(facts=None), {}), (hit(facts={"who": "Mira"}), {})],
    ids=["narration off", "an event of an earlier release", "a fact that was never stored"],
)
def test_without_a_story_the_event_speaks_for_itself(happened, how):
    assert shown(happened, **how).split("\n")[2:] == ["Skill 3 + 1: 🎲 `6 2` (#7)"]


def test_prose_is_left_out_with_narration_off():
    prose = event(text("Rain falls."), "prose", None, {"topic": "scene"})
    assert ["Rain" in shown(prose, walk(), narration=narration) for narration in (True, False)] == [
        True,
        False,
    ]


def test_typed_facts_stay_text_and_keep_their_case():
    assert "⚔️ x\\_\\*{0}\\|\\| reels" in shown(hit(UserText("x_*{0}||")))


def test_a_portrait_shows_only_for_those_who_may_use_it():
    sent = [
        Portrait(UserText(name), name, 1, scope)
        for name, scope in (("Mira", "all"), ("Spy", "gms"), ("Cat", "own"))
    ]
    told = telling(portraits=sent, gms=[1, 2])
    seen = {
        who: [n for n in ("MIRA", "Spy", "Cat") if not isinstance(told.portrait(n, who), Picture)]
        for who in (1, 2, 3)
    }
    assert seen == {1: ["MIRA", "Spy", "Cat"], 2: ["MIRA", "Spy"], 3: ["MIRA"]}


def test_highlights_are_public_varied_and_in_order():
    entries = [turn(hit(f"rat {number}", weight="major"), move=number) for number in range(1, 9)]
    entries[0].events.append(walk(weight="major"))
    entries[-1].events[0].audience = ("s1",)
    found = [str(headline) for _, _, headline in bookends.highlights_of(entries, telling())]
    assert found == ["Mira walks", *(f"Mira hits rat {number}" for number in (4, 5, 6, 7))]


@pytest.mark.parametrize(
    ("value", "most", "bar"),
    [
        (3, 5, "▰▰▰▱▱"),
        (0, 40, "▱" * 6),
        (1, 40, "▰" + "▱" * 5),
        (39, 40, "▰" * 5 + "▱"),
        (9, 4, "▰" * 4),
        (-2, 2, "▱▱"),
    ],
)
def test_a_meter_is_empty_or_full_only_when_the_number_is(value, most, bar):
    assert meter(value, most) == f"{bar} {value}/{most}"
