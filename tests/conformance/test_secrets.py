"""Scramble what a seat may not know, and all that it is shown stays the same."""

import dataclasses

import pytest

from bot.cli.checks import secrecy
from bot.cli.checks.secrecy import refusals, scrambled
from bot.commands import registry
from bot.documents.blocks import Document
from bot.documents.status import picture_of
from bot.frontends.terminal.lines import read_command
from bot.referee import posting
from bot.render import pictures
from rules.engine import GM, Option, Picture, Stream, codec, legal, text
from tests.support.setups import every_ruleset_that, every_setup, setups_of

LOOK_UPS = [
    "/turn",
    "/status",
    "/status public:True",
    "/sheet",
    "/map",
    "/map public:True",
    "/recap",
    "/orders list",
    "/game export",
    "/recap since:round 1",
]


@pytest.fixture(autouse=True)
def no_drawing(monkeypatch):
    """Pictures that differ in any shape still differ, at a hundredth of the cost."""
    monkeypatch.setattr(pictures, "draw", lambda picture, sent=None: picture.fingerprint)


def contents(reply):
    """All but the list of names, in which a stranger has a new number at each command."""
    return dataclasses.replace(reply, document=Document(reply.document.blocks))


async def next_post(room):
    """The frame that a post would have now: its threat, meters, premise and board. Nothing is saved."""
    game = await room.game()
    game.meta.held, game.meta.held_seats = [game.meta.start_entry], [game.current.seats[0].id]
    posting.flush(game)
    return game.changes.posts, picture_of(game)


async def behind_buttons(room, game, caller, panel):
    boards = [a.title for a in game.ruleset.actions if a.params and a.params[0].on_board]
    screens = {}
    for button in (b for row in panel.document.rows if isinstance(row, list) for b in row):
        opens = button.label in ("Other moves", "Standing orders", "Plan ahead", *boards)
        if opens and not button.token.startswith("go|"):
            reply = (await room.session.dispatcher.tap(caller, button.token)).reply
            screens[button.label] = contents(reply)
            if button.label == "Other moves":
                screens |= await behind_buttons(room, game, caller, reply)
    return screens


async def shown_to(room, name, seat):
    """Everything that the commands give this person: posts, panels, pictures, alt text, autocomplete, refusals."""
    game, caller, shown = await room.game(), room.session.caller(name), {}
    # An export takes no viewer until the game is over, so the slow ones are tried for a spectator alone.
    stories = [] if seat else [f"/game export format:{style}" for style in ("markdown", "html")]
    for line in [*LOOK_UPS, *stories, *(f"/sheet who:{other.character}" for other in game.current.seats)]:
        command, args = read_command(line)
        reply = (await room.session.dispatcher.run(caller, command, args)).reply
        shown[line] = contents(reply)
        shown |= await behind_buttons(room, game, caller, reply) if line == "/turn" else {}
    shown["post"] = await next_post(room)
    for command in registry.commands().values():
        if command.name.split()[0] in (game.ruleset.name, "choose", "do", "sheet", "orders", "whisper", "gm"):
            for opt in (opt for opt in command.opts if opt.complete):
                shown[f"{command.name} {opt.name}"] = repr(
                    await room.session.dispatcher.complete(caller, opt, "", {})
                )
    for kind in game.ruleset.preset_kinds:
        opt = registry.commands()["orders set"].opts[1]
        shown[kind.name] = repr(await room.session.dispatcher.complete(caller, opt, "", {"name": kind.name}))
    if seat:
        shown["refusals"] = refusals(game.current, seat)
        if seat in game.waiting():
            shown["stand-in"] = legal.sensible_move(game.seen_by(seat), seat, Stream(b"same"))
    return shown


def with_other_secrets(head, game, setup, seat):
    """The game as the store would hold it, had all that the seat may not know been otherwise."""
    for other in game.current.seats:
        for kind in game.ruleset.preset_kinds if other.id != seat else ():
            if not kind.public and (options := kind.param.legal(game.seen_by(other.id), other.id, {})):
                game.meta.presets.setdefault(other.id, {})[kind.name] = options[-1].value
    state = game.texts.encode(scrambled(setup, game.current, seat).position, 0)
    snapshot, meta = dataclasses.replace(head.snapshot, state=state), game.texts.encode(game.meta, 0)
    return dataclasses.replace(head, snapshot=snapshot, meta=meta, texts=game.texts.known, spare=[])


async def leaks(room, setup, name, seat):
    """The routes whose output changes when the secrets do."""
    before, game, heads = await shown_to(room, name, seat), await room.game(), room.store.games._heads
    real = heads[game.id]
    twin = with_other_secrets(real, game, setup, seat)
    if (twin.snapshot, twin.meta) == (real.snapshot, real.meta):
        return []  # Nothing is secret from this seat.
    heads[game.id] = twin
    after = await shown_to(room, name, seat)
    heads[game.id] = real
    return [route for route in before if before[route] != after[route]]


@every_setup
async def test_no_secret_reaches_a_seat_or_a_spectator(setup, room, thorough, is_brief):
    """In a quick run the viewers take turns, so that each looks at every other moment."""
    await room.begin(setup)
    # An opening brings its secrets at once. Elsewhere they may come late, as an invisible pawn does.
    for moment, moves in enumerate((7, 12) if is_brief and setup.opening else (0, 7, 12, 25), 1):
        await room.play(moves)
        if (game := await room.game()).over:
            break
        seats = [
            game.current.seats[0].id,
            game.current.seats[-1].id,
            *[GM] * setup.has_gm,
            *game.waiting()[:1],
        ]
        viewers = {"passer-by": None} | {game.people[game.person_at(seat)].name: seat for seat in seats}
        for name, seat in [*viewers.items()][slice(None) if thorough else slice(moment % 2, None, 2)]:
            assert await leaks(room, setup, name, seat) == [], f"to {seat}, in round {game.current.round}"


@every_setup
def test_conceal_hides_all_that_scramble_changes(setup):
    secrecy.check_conceal(setup)


@every_setup
def test_a_move_that_can_be_undone_shows_nothing_hidden(sampled, thorough):
    secrecy.check_undo(sampled, views=thorough)


@every_setup
def test_a_story_tells_no_more_than_the_working_does(setup):
    secrecy.check_story(setup)


async def _secretive(room, setup):
    """Plays on until there is something that the last seat may not know."""
    await room.begin(setup)

    def has_secret(game):
        twin = scrambled(setup, game.current, game.current.seats[-1].id)
        return codec.encode(twin.position) != codec.encode(game.current.position)

    if not await room.play(300, until=has_secret):
        pytest.fail("scramble never changes anything")
    game = await room.game()
    return game.people[game.person_at(game.current.seats[-1].id)].name, game.current.seats[-1].id


@every_ruleset_that("has_secrets")
async def test_no_secret_reaches_what_the_planner_says(setup, room, planner):
    await _secretive(room, setup)
    game = await room.game()
    for seat in {*game.waiting()[:1], game.current.seats[-1].id}:
        assert await leaks(room, setup, game.people[game.person_at(seat)].name, seat) == []


def _secret(g):
    return str(hash(codec.encode(g.position)))


LEAKY_VIEWS = {
    "/status": ("headline", lambda g: text("{}", _secret(g))),
    "/turn": ("panel", lambda g, _: [_secret(g)]),
    "/map": ("picture", lambda g, _: Picture(1, 1, (), _secret(g))),
    "post": ("threat", lambda g: text("{}", _secret(g))),
}


@every_ruleset_that("has_secrets")
async def test_leaks_planted_on_purpose_are_caught(setup, room, monkeypatch):
    name, seat = await _secretive(room, setup)
    ruleset = setup.ruleset
    for view, leaky in LEAKY_VIEWS.values():
        monkeypatch.setattr(ruleset, view, leaky)
    card = legal.Param("card", "A card", lambda g, *_: [Option(_secret(g))])
    peek = dataclasses.replace(
        ruleset.actions[0], name="peek", blocked_reason=None, anytime=True, gm=False, params=[card]
    )
    assert await leaks(room, setup, name, seat) == [], "views are handed a concealed copy"
    with monkeypatch.context() as patch:
        patch.setattr(ruleset, "actions", [*ruleset.actions, peek])
        assert "refusals" in await leaks(room, setup, name, seat)
    monkeypatch.setattr(ruleset, "conceal", lambda g, viewer: None)
    assert {*LEAKY_VIEWS} <= {*await leaks(room, setup, name, seat)}


@pytest.mark.parametrize("setup", setups_of("liars")[:1])
@pytest.mark.parametrize("route", LEAKY_VIEWS)
async def test_a_leak_in_one_view_alone_is_caught(setup, room, monkeypatch, route):
    name, seat = await _secretive(room, setup)
    monkeypatch.setattr(setup.ruleset, *LEAKY_VIEWS[route])
    monkeypatch.setattr(setup.ruleset, "conceal", lambda g, viewer: None)
    assert route in await leaks(room, setup, name, seat)
