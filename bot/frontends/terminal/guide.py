"""Numbered choices: the panel's buttons and menus, and a first game against stand-ins."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.documents.controls import Form, Menu, Row
from bot.frontends.terminal import lines, output
from bot.frontends.terminal.result import Result
from bot.frontends.terminal.session import TerminalSession
from bot.render.escape import one_line
from rules import catalog
from rules.engine import AnyRuleset

Ask = Callable[[str], Awaitable[str]]
USUAL_TABLE = 3


@dataclass(frozen=True)
class Choice:
    label: str
    token: str
    menu: Menu | None = None
    value: str | None = None  # None for a button, and for picking nothing from a menu.


def choices_of(rows: Iterable[Row]) -> list[Choice]:
    choices = []
    for row in rows:
        if not isinstance(row, Menu):
            choices += [Choice(button.label, button.token) for button in row]
            continue
        for option in row.options:
            label = " · ".join(filter(None, (option.name, option.detail)))
            choices.append(Choice(f"✓ {label}" if option.default else label, row.token, row, option.value))
        if not row.fewest:
            choices.append(Choice("None of these", row.token, row))
    return choices


def _why_not_together(picked: Sequence[Choice]) -> str:
    menu = picked[0].menu
    if len(picked) > 1 and any(choice.menu is not menu or choice.value is None for choice in picked):
        return "Several numbers must all be from one list that allows it. Give one at a time."
    if menu and not menu.fewest <= len(picked) <= menu.most:
        wanted = menu.most if max(menu.fewest, 1) == menu.most else f"{max(menu.fewest, 1)} to {menu.most}"
        return f"Give {wanted} of that list's numbers."
    return ""


class Guide:
    def __init__(self, session: TerminalSession, ask: Ask) -> None:
        self._session = session
        self._ask = ask
        self._choices: list[Choice] = []

    async def line(self, typed: str) -> None:
        name, rest = lines.split_speaker(typed)
        numbers = list(dict.fromkeys(rest.replace(",", " ").split()))
        if name:
            self._session.speaker = name
        if not numbers:
            await self.show(await self._session.run("/turn"))
        elif not all(number.isdecimal() for number in numbers):
            await self.show(await self._session.run(typed))
        elif all(len(number) < 4 and 1 <= int(number) <= len(self._choices) for number in numbers):
            await self._pick([self._choices[int(number) - 1] for number in numbers])
        else:
            print("That is not one of the numbers. Press Enter to see your choices.")

    async def _pick(self, picked: Sequence[Choice]) -> None:
        if problem := _why_not_together(picked):
            print(problem)
            return
        values = [choice.value for choice in picked if choice.value is not None]
        await self.show(await self._session.tap(picked[0].token, values))

    async def show(self, result: Result) -> None:
        if form := result.reply.form:
            result = await self._session.tap(form.token, fields=await self._fill(form))
        output.show(result, self._session.style)
        # With no panel to answer, the choices are those under the newest post, such as a lobby's.
        documents = (result.reply.document, *reversed(result.public), *reversed(result.edited))
        rows = next((document.rows for document in documents if document.rows), [])
        if rows or result.over:
            self._choices = choices_of(rows)
        self._list_choices()

    def _list_choices(self) -> None:
        above: Menu | None = None
        for number, choice in enumerate(self._choices, 1):
            if (menu := choice.menu) is not above:
                several = " (several numbers may be given)" if menu and menu.most > 1 else ""
                print(f"{one_line(menu.prompt) if menu else 'Or'}{several}:")
            above = menu
            print(f"{number:>4}. {one_line(choice.label)}")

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
