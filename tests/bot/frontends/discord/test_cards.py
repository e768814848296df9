"""Posts as cards: within Discord's limits, in the right order, with a ping that a phone can show."""

import io
import re

from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.documents.blocks import Card, Controls, Document, File, Heading, Paragraph, Spoiler, StoredImage
from bot.documents.controls import Button
from bot.documents.story import speech
from bot.frontends.discord.cards import card_pages
from bot.frontends.discord.pages import text_in
from bot.store import games
from bot.store.posts import outbox
from tests.load.fake_discord import DM_BASE, Fault
from tests.load.fake_interactions import INVITED_PERMISSIONS, Upload
from tests.load.in_process import ANN, BO
from tests.support import limits
from tests.support.guild import labels, simulated, text_of
from tests.support.setups import Setup

ATTACH_FILES = 1 << 15
POSTS = "/channels/10/messages"


def as_request(page):
    return {
        "flags": limits.COMPONENTS_V2,
        "components": page.cards,
        "attachments": [{"filename": file.name} for file in page.files],
        "allowed_mentions": {},
    }


@given(
    st.lists(st.tuples(st.integers(0, 900), st.integers(0, 3), st.integers(0, 2)), min_size=1, max_size=14)
)
def test_any_cards_fit_discords_limits_and_lose_no_word(shapes):
    cards, files = [], {}
    for at, (words, pictures, kind) in enumerate(shapes):
        images = [StoredImage(f"{at} {number}", "") for number in range(pictures + 1)]
        files |= {image: File("art.png", image.digest.encode()) for image in images}
        body = "word " * words
        text = [Paragraph(body), Spoiler("Sheet", [body]), speech.quote(body)][kind]
        buttons = Controls([[Button("Go", f"{at} {number}") for number in range(pictures + 1)]])
        cards.append(Card([Heading("Title")], [text, *images[1:], buttons], "#aabbcc", images[0]))
    pages = card_pages(Document(cards), files)
    for page in pages:
        limits.check_message(as_request(page))
        assert page.without_files().text == page.text
    assert sum(page.text.count("word") for page in pages) == sum(words for words, _, _ in shapes)
    assert sum(len(page.files) for page in pages) == len(files)


async def test_the_status_is_pinned_before_the_opening_and_the_last_message_is_the_call(tmp_path):
    async with simulated(tmp_path) as guild:
        await guild.open_lobby(setup := Setup("scoobies", 2))
        before = len(guild.env.http_requests)
        await guild.start(setup)
        sent = [
            r
            for r in guild.env.http_requests[before:]
            if r.path.startswith("/channels") and r.method != "PATCH"
        ]
        assert [request.method for request in sent] == ["POST", "PUT", "POST", "POST"]
        status, _, opening, call = (request.json for request in sent)
        assert "Turn order" in text_of(status)
        assert "**Goal**" in text_of(opening)
        assert [file["filename"] for file in opening["attachments"]].count("map.png") == 1
        assert "may go next" in call["content"]
        assert "Take my turn" in labels(guild.channel.last_message)


async def test_details_gives_the_working_that_a_card_leaves_out_even_after_the_game(tmp_path):
    async with simulated(tmp_path) as guild:
        await guild.begin(Setup("scoobies", 2))
        await guild.slash(guild.players[0], "do", orders="stall; equip")
        post = guild.latest("Details")
        [roll] = re.findall(
            r"Support \d+[^\n]*?\(#(\d+)\)",
            text_of((await guild.click(guild.outsider, post, "Details")).response),
        )
        assert f"#{roll}" in text_of(post)
        assert not re.search(r"Support \d+", text_of(post))
        await guild.slash(guild.gm, "game end", confirm=True)
        await guild.slash(guild.gm, "game new", ruleset="table")
        late = await guild.click(guild.outsider, post, "Details")
        assert late.ephemeral
        assert f"(#{roll})" in text_of(late.response)


async def test_nobody_is_pinged_for_a_turn_that_follows_their_own(discord):
    for name in ("game new", "game join", "game add-bot", "game start"):
        await discord.do(ANN, name, **({"ruleset": "scoobies"} if name == "game new" else {}))
    since = len(discord.requests)
    await discord.do(ANN, "done")
    assert (await discord.game()).current.round == 2
    posts = [body for method, path, body in discord.requests[since:] if (method, path) == ("POST", POSTS)]
    assert not any(post["allowed_mentions"].get("users") for post in posts)
    assert "Your turn as" in text_in(posts[-1])


async def test_without_attach_files_cards_go_out_bare_and_it_is_asked_only_once(discord):
    await discord.begin(ruleset="scoobies")
    discord.permissions[10] = INVITED_PERMISSIONS & ~ATTACH_FILES
    discord.faults.append(Fault("POST", POSTS, 403, 50013))
    await discord.do(ANN, "say", text="one")
    since = len(discord.requests)
    await discord.do(ANN, "say", text="two")
    assert discord.said() == ["one", "two"]
    assert not any(body.get("attachments") for _, path, body in discord.requests[since:] if path == POSTS)
    assert ["Attach Files" in told for told in discord.posts(DM_BASE + ANN)] == [True]
    discord.permissions.clear()
    await discord.do(ANN, "say", text="three")
    assert list(discord.messages[10].values())[-1]["attachments"]


async def test_an_edit_changes_the_cards_and_leaves_the_ping_alone(discord):
    await discord.begin(ruleset="scoobies")
    await discord.do(ANN, "done")
    await discord.do(BO, "done", say="long " * 790)
    *_, first, second, ping = discord.messages[10]
    assert discord.messages[10][ping]["content"]
    before = dict(discord.messages[10][ping])
    await discord.do(BO, "words", text="Short.")
    assert "> Short." in text_in(discord.messages[10][first])
    assert second not in discord.messages[10]
    assert discord.messages[10][ping] == before


async def test_a_post_of_the_last_release_stays_plain_when_edited_and_its_status_becomes_cards(
    discord, monkeypatch
):
    def as_it_was(game, post):
        *row, _ = outbox.as_post_row(game, post)
        post.cards = False
        return *row, game.texts.encode(post, game.actor)

    await discord.begin(ruleset="scoobies")
    with monkeypatch.context() as earlier:
        earlier.setattr(games, "as_post_row", as_it_was)
        await discord.do(ANN, "done")
        await discord.do(BO, "done", say="Before.")
    *_, number = discord.messages[10]
    await discord.do(BO, "words", text="After.")
    edit = next(
        body for method, path, body in discord.requests if (method, path) == ("PATCH", f"{POSTS}/{number}")
    )
    assert "> After." in edit["content"]
    assert not edit.get("flags", 0) & limits.COMPONENTS_V2
    assert "run|1|0|turn" in [part.get("custom_id") for part in limits.walk(edit["components"])]
    [pinned] = discord.pins
    status = next(
        body for method, path, body in discord.requests if (method, path) == ("PATCH", f"{POSTS}/{pinned}")
    )
    assert (status["content"], status["embeds"], status["flags"]) == (None, [], limits.COMPONENTS_V2)


async def test_words_that_outgrow_a_post_give_way_to_its_result_and_keep_their_spoiler(discord):
    await discord.begin(ruleset="scoobies")
    await discord.do(ANN, "done", say="Short.")
    *_, number = discord.messages[10]
    before = discord.messages[10][number]["components"]
    await discord.do(ANN, "words", text="long " * 600 + "||" + "secret " * 140 + "||")
    after = discord.messages[10][number]["components"]
    buttons = [[part["label"] for part in limits.walk(each) if "label" in part] for each in (before, after)]
    assert buttons[0] == buttons[1]
    assert "long long" in (shown := text_in({"components": after}))
    assert "secret" not in shown
    assert "no longer fits" in shown


async def test_a_call_that_is_taken_back_says_so(discord):
    await discord.begin(ruleset="scoobies")
    await discord.do(ANN, "done")
    head = (await discord.game()).meta.head
    await discord.do(BO, "done")
    *_, call = discord.messages[10]
    await discord.do(ANN, "gm rewind", to=str(head), confirm=True)
    assert "no longer stands" in discord.messages[10][call]["content"]
    assert not discord.messages[10][call]["components"]


async def test_a_deleted_lobby_comes_back_with_the_next_change(discord):
    await discord.do(ANN, "game new", ruleset="scoobies")
    discord.messages[10].clear()
    for _ in range(2):
        await discord.do(ANN, "game add-bot")
    [lobby] = discord.posts(10)
    assert lobby.count("stand-in") >= 2


async def test_a_gms_picture_joins_the_status_block_where_it_is(discord):
    await discord.begin()
    pinned, before = set(discord.pins), len(discord.messages[10])
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
    await discord.do(ANN, "gm say", text="Look.", image=Upload("cave.png", picture.getvalue()))
    assert (discord.pins, len(discord.messages[10])) == (pinned, before + 1)
    assert [file["filename"] for file in discord.messages[10][min(pinned)]["attachments"]] == ["map.webp"]


async def test_a_player_cannot_pass_for_the_gm_on_a_card_or_in_a_recap(discord):
    await discord.begin(ruleset="scoobies")
    await discord.do(BO, "say", **{"text": "Rocks fall.", "as": "The GM"})
    assert discord.posts(10)[-1].startswith("### The GM, voiced by player2\n")
    recap = (await discord.do(ANN, "recap")).text
    assert "**The GM** (player2) says" in recap
    assert "**Goal**" in recap, "a first recap opens with the premise"
