"""Options that take any text, and one that is a secret."""

import pytest

from bot.commands.lobby.options import complete_options, read_options
from bot.documents.tokens import Token, tag
from rules import catalog
from rules.engine import Refusal
from tests.support.room import NAMES

MAFIA = catalog.ruleset("mafia")


def test_a_typed_value_may_hold_commas():
    chosen, _ = read_options(MAFIA, "roles=Cop, Goon x2, whispers, day=2 days, night=12, ends=8pm UTC-5")
    assert chosen.pop("roles") == read_options(MAFIA, "roles=Cop + Goon x2")[0]["roles"]
    assert chosen == {"whispers": "on", "day": "48h", "night": "12h", "ends": "20:00 UTC-5"}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("day=soon", "not a length"),
        ("night=", "needs a value"),
        ("ends=8", "am or pm"),
        ("ends=x", "time of day"),
    ],
)
def test_a_bad_value_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_options(MAFIA, typed)


async def test_autocomplete_keeps_what_was_typed():
    first, *_ = await complete_options(None, "flip=side, day=3 days", {"ruleset": "mafia"})
    assert first.value == "flip=side, day=3 days"


async def test_a_closed_set_up_is_given_by_taps_and_shown_to_nobody(room):
    await room.ok("gm: /game new ruleset:mafia options:setup=closed, roles=Watcher + Goon")
    await room.ok(*(f"{name}: /game join" for name in NAMES), "gm: /gm add user:flo")
    await room.ok("gm: /gm options options:roles=Tracker + Goon")
    menu = Token("setup", (await room.game()).id, 0, "option")
    await room.tap("gm", str(menu), [tag("roles=")])
    form = room.reply.form
    assert "Tracker" in form.fields[0].value
    assert "Rolecop" in (await room.tap("gm", form.token, fields={"value": "Rolecop + Cop"})).told("gm")
    seen = [await room.tap("flo", str(menu)), await room.ok("flo: /status"), await room.export("flo")]
    await room.ok("gm: /game start")
    seen += [await room.export("flo"), room.posts]
    assert not any(role in str(seen) for role in ("Watcher", "Tracker", "Rolecop"))
    await room.ok("gm: /game end confirm:True")
    assert "Rolecop" in (await room.export())["options"]["roles"]
    assert (await room.tap("ann", str(Token("rematch", menu.game_id)))).ok
    assert "roles" not in (await room.game()).current.position.setup.options
