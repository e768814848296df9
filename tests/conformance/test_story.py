"""What every game that ships must do to be worth reading."""

import io
import re
from statistics import median

import pytest
from PIL import Image

from bot.cli.checks.declared import forms_of
from bot.cli.checks.trials import positions
from bot.documents.blocks import Board, Document, Quote
from bot.documents.post import story_blocks
from bot.frontends.discord.frontend import DIALECT
from bot.render import pictures
from bot.render.dialects import PLAIN
from bot.render.markup import render
from rules import catalog
from rules.engine import Icon
from tests.support.setups import profile_of, setups_of

every_game = pytest.mark.parametrize("name", catalog.names())
LONGEST_HEADLINE = 48  # Two lines beside a portrait, on a phone.


@every_game
def test_each_kind_of_event_has_four_lines(name):
    ruleset = catalog.ruleset(name)
    beats = ruleset.story().beats
    told = {key.partition("/")[0] for key in beats}
    assert set(ruleset.event_topics) - told == set(getattr(profile_of(name), "UNTOLD_TOPICS", ()))
    assert told <= set(ruleset.event_topics)
    for key, beat in beats.items():
        assert len(set(beat.lines)) >= 4, key
        assert len(set(beat.headlines)) != 1, key
        own = [lines for choices in beat.own.values() for lines in choices.values()]
        for headline in (form for lines in (beat, *own) for form in lines.headlines):
            assert len(re.sub(r"{\w+}", "Someone", headline)) <= LONGEST_HEADLINE, headline
        assert not any("\n" in form or "||" in form for form in forms_of(beat, *own)), key


@every_game
def test_every_icon_can_be_drawn(name):
    ruleset = catalog.ruleset(name)
    story, faces = ruleset.story(), ruleset.story().cast.values()
    icons = {story.icon, *(beat.icon for beat in story.beats.values())}
    icons |= {icon for face in faces for icon in (face.icon, face.badge)}
    for g in positions(setups_of(name)[0], "sensible", every=25, most=3):
        picture = ruleset.picture(g, None)
        if picture:
            assert Image.open(io.BytesIO(pictures.draw(picture))).size == (picture.width, picture.height)
        icons |= {shape.emoji for shape in (picture.shapes if picture else ()) if isinstance(shape, Icon)}
    assert [icon for icon in icons if icon and not pictures.icon_file(icon)] == []


async def sent_posts(room):
    game = await room.game()
    ids = await room.store.db.execute_fetchall("SELECT id FROM posts ORDER BY id")
    return [item for (number,) in ids if (item := await room.store.outbox.public_post(number, game.id))]


@every_game
async def test_a_game_opens_with_its_premise_and_its_turns_are_short(name, room):
    setup = setups_of(name)[0]
    await room.begin(setup)
    await room.play(90)
    posts = await sent_posts(room)
    [opening] = [item.post for item in posts if item.post.opening]
    assert opening.opening.lines
    assert opening.goal or setup.ruleset.endless
    sizes, rounds = [], 0
    for item in posts:
        cards = Document(story_blocks(item, (), brief=True)).cards
        shown = render(Document(cards, item.people), DIALECT)
        for roll in (roll for entry in item.entries for roll in entry.rolls if roll.audience is None):
            in_working = any(
                f"(#{roll.number})" in str(e.text) for entry in item.entries for e in entry.events
            )
            assert not in_working or re.search(rf"#{roll.number}\b", shown), shown
        rounds += sum(
            card.kind == "round" and any(isinstance(b, Board) for b in card.blocks) for card in cards
        )
        if any(card.kind == "turn" for card in cards) and not any(
            card.kind in ("moment", "start") for card in cards
        ):
            told = Document([card for card in cards if card.kind != "round"])
            assert told.portraits or len(cards) > 1 or setup.ruleset.endless, shown
            own = [block for block in told.text_blocks() if not isinstance(block, Quote)]
            sizes.append(len(render(Document(own, item.people), PLAIN)))
    assert median(sizes) <= 500
    assert rounds == sum(
        e.kind == "heading" and e.topic == "round-end" for p in posts for n in p.entries for e in n.events
    )
