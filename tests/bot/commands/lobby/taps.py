"""Taps on the lobby's controls, at the local table."""

from bot.commands.panel.param_picker import MORE
from bot.documents.controls import Menu
from bot.documents.tokens import tag


def menu_of(room, prompt):
    return next(row for row in room.reply.document.rows if isinstance(row, Menu) and row.prompt == prompt)


async def set_up(room, what, value, who="ann"):
    """Opens Set up, pages on to the value, and picks it."""
    prompt = {"scenario": "Change the scenario", "pace": "Change the pace", "option": "Change an option"}[
        what
    ]
    await room.tap(who, f"setup|{(await room.game()).id}|0|")
    for _ in range(5):
        menu = menu_of(room, prompt)
        if tag(value) in [option.value for option in menu.options]:
            return await room.tap(who, menu.token, [tag(value)])
        await room.tap(who, menu.token, [MORE])
    raise AssertionError(f"{value} is not offered")


async def refused_tap(room, who, token, values=()):
    before = await room.dump()
    answer = await room.tap(who, token, values)
    assert not answer.ok
    assert await room.dump() == before
    return answer.told(who)


async def seated(room):
    game = await room.game()
    people = {number: person.name for number, person in game.people.items()}
    return {seat.character: people.get(game.person_at(seat.id), "bot") for seat in game.current.seats}
