"""Numbered choices: the panel's buttons and menus, and a first game against stand-ins."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.commands.framework.reply import Reply
from bot.documents.controls import Form, Menu
from bot.frontends.terminal import output
from bot.frontends.terminal.result import Result
from bot.frontends.terminal.session import TerminalSession
from rules import catalog
from rules.engine import AnyRuleset

Ask = Callable[[str], Awaitable[str]]
USUAL_TABLE = 3


@dataclass(frozen=True)
class Choice:
    label: str
    token: str
    value: str | None = None


def choices_of(reply: Reply) -> list[Choice]:
    choices = []
    for row in reply.document.rows:
        if isinstance(row, Menu):
            choices += [
                Choice(
                    f"{'✓ ' if o.default else ''}{o.name}{f' · {o.detail}' if o.detail else ''}",
                    row.token,
                    o.value,
                )
                for o in row.options
            ]
        else:
            choices += [Choice(button.label, button.token) for button in row]
    return choices


class Guide:
    def __init__(self, session: TerminalSession, ask: Ask) -> None:
        self._session = session
        self._ask = ask
        self._choices: list[Choice] = []
        self._menus: dict[str, str] = {}

    async def line(self, typed: str) -> None:
        numbers = typed.replace(",", " ").split()
        if not numbers:
            await self.show(await self._session.run("/turn"))
        elif not all(number.isdecimal() for number in numbers):
            await self.show(await self._session.run(typed))
        elif all(len(number) < 4 and 1 <= int(number) <= len(self._choices) for number in numbers):
            picked = [self._choices[int(number) - 1] for number in numbers]
            values = [choice.value for choice in picked if choice.value and choice.token == picked[0].token]
            await self.show(await self._session.tap(picked[0].token, values))
        else:
            print("That is not one of the numbers. Press Enter to see your choices.")

    async def show(self, result: Result) -> None:
        if form := result.reply.form:
            result = await self._session.tap(form.token, fields=await self._fill(form))
        output.show(result, self._session.style)
        if result.reply.document.rows or result.over:
            self._choices = choices_of(result.reply)
            self._menus = {
                row.token: row.prompt + (" (several numbers may be given)" if row.most > 1 else "")
                for row in result.reply.document.rows
                if isinstance(row, Menu)
            }
        self._list_choices()

    def _list_choices(self) -> None:
        menus = dict(self._menus)
        for number, choice in enumerate(self._choices, 1):
            if prompt := menus.pop(choice.token, None):
                print(f"{prompt}:")
            print(f"{number:>4}. {choice.label}")

    async def _fill(self, form: Form) -> dict[str, str]:
        return {
            field.name: (await self._ask(f"{field.label}{f' ({field.hint})' if field.hint else ''}: "))
            or field.value
            for field in form.fields
        }

    async def deal_in(self) -> None:
        """Sets up a game for one person, unless one is under way here."""
        session = self._session
        session.speaker = "you"
        if (game := await session.game()) and not game.over:
            session.speaker = next((game.people[gm].name for gm in game.meta.gms), session.speaker)
            print(
                f"Your game of {game.ruleset.title} is where you left it. For another: /game end, then start again.\n"
            )
        else:
            ruleset = await self._pick_ruleset()
            bots = (
                max(ruleset.min_players, min(USUAL_TABLE, ruleset.max_players)) - 1
                if ruleset.has_stand_in
                else 0
            )
            for line in [
                f"/game new ruleset:{ruleset.name} pace:off",
                "/game join",
                *["/game add-bot"] * bots,
            ]:
                await session.run(line)
            print("\n".join(("", *ruleset.how_to_play, "")))
            output.show(await session.run("/game start"), session.style)
        print("Type a number to choose, or any /command. Enter shows your panel, and Ctrl-D leaves.\n")
        await self.line("")

    async def _pick_ruleset(self) -> AnyRuleset:
        rulesets = sorted(map(catalog.ruleset, catalog.names()), key=lambda ruleset: not ruleset.has_stand_in)
        print("Try a game here, against stand-ins:")
        for number, ruleset in enumerate(rulesets, 1):
            print(f"{number:>4}. {ruleset.title} ({ruleset.name}): {ruleset.blurb}")
        known = {
            key: ruleset for number, ruleset in enumerate(rulesets, 1) for key in (str(number), ruleset.name)
        }
        while (typed := (await self._ask("Which? ")).strip() or "1").lower() not in known:
            if "/" in typed:
                raise OwnCommands(typed)
            print(f"Type a number from 1 to {len(rulesets)}.")
        return known[typed.lower()]


class OwnCommands(Exception):
    """A command came instead of a choice of game, so this person needs no dealing in."""
