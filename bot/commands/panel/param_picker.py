"""Gathers an action's parameters by taps: one menu for each required one, then the optional ones together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.documents.controls import MOST_IN_MENU, Button, Field, Form, Menu, Row
from bot.documents.suggestions import warning_line
from bot.documents.tokens import LONGEST, Token, tag
from rules.engine import Action, AnyGame, Forecast, Kind, Option, Param, Refusal, SeatId, Text, join, text
from rules.engine.legal import convert, forecast

MORE = "+"
GO, WARNED = "go", "go!"
PER_PAGE = MOST_IN_MENU - 1
MENUS_AT_ONCE = 4


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("That button is out of date. Here is what is open now.")


@dataclass(frozen=True)
class Picks:
    """How far the choosing has got. It travels in each control's token."""

    action: str
    chosen: dict[int, list[str]] = field(default_factory=dict)
    step: str = (
        ""  # `GO`, `WARNED`, "s" and a screen of optional menus, or the index of the menu that was used.
    )
    page: int = 0

    def __str__(self) -> str:
        chosen = ",".join(f"{index}={'.'.join(tags)}" for index, tags in self.chosen.items())
        return f"{self.action}|{chosen}|{self.step}|{self.page}"

    @classmethod
    def read(cls, detail: str) -> "Picks":
        try:
            action, chosen, step, page = detail.split("|")
            pairs = (pair.split("=") for pair in chosen.split(",") if pair)
            return cls(action, {int(index): tags.split(".") for index, tags in pairs}, step, int(page))
        except ValueError:
            raise Stale from None


def page_of(options: Sequence[Option], page: int) -> tuple[list[Option], list[Option]]:
    """One menu's worth, and the entry that leads to the next."""
    if len(options) <= MOST_IN_MENU:
        return list(options), []
    pages = -(-len(options) // PER_PAGE)
    page %= pages
    return list(options[page * PER_PAGE : (page + 1) * PER_PAGE]), [
        Option(MORE, "More…", f"Page {page + 1} of {pages}")
    ]


class ParamPicker:
    def __init__(self, seen: AnyGame, seat: SeatId, action: Action, base: Token, picks: Picks) -> None:
        self.action = action
        self.args: dict[str, Any] = {}
        self._seen, self._seat, self._base, self._picks = seen, seat, base, picks
        self._options: dict[int, list[Option]] = {}
        self._names: list[Text] = []
        self._missing: int | None = None
        self._forecast = Forecast()
        self._resolve()

    def select(self, values: Sequence[str]) -> None:
        """Takes in what was picked from the menu that the token names."""
        picks = self._picks
        if not picks.step.isdecimal() or int(picks.step) not in self._options:
            raise Stale
        index = int(picks.step)
        on_page = [tag(option.value) for option in page_of(self._options[index], picks.page)[0]]
        picked = [value for value in values if value != MORE]
        if self.action.params[index].kind is Kind.MANY:
            picked = [kept for kept in picks.chosen.get(index, []) if kept not in on_page] + picked
        elif MORE in values:
            picked = picks.chosen.get(index, [])
        chosen = {at: tags for at, tags in (picks.chosen | {index: picked}).items() if tags}
        self._picks = replace(picks, chosen=chosen, page=picks.page + (MORE in values))
        self._resolve()

    def _resolve(self) -> None:
        self._read_picks()
        self._forecast = forecast(self._seen, self._seat, self.action, self.args)

    def _read_picks(self) -> None:
        self.args, self._options, self._names, self._missing = {}, {}, [], None
        for index, param in enumerate(self.action.params):
            if param.is_typed or not (param.required or param.in_panel):
                continue
            options = self._options[index] = param.legal(self._seen, self._seat, self.args)
            picked = [options[0]] if param.required and index and len(options) == 1 else []
            if tags := self._picks.chosen.get(index):
                by_tag = {tag(option.value): option for option in options}
                picked = [by_tag[wanted] for wanted in tags if wanted in by_tag]
            if picked:
                values = [option.value for option in picked]
                self.args[param.name] = values if param.kind is Kind.MANY else convert(param, values[0])
                self._names.append(text("{}: **{}**", param.name, join(option.name for option in picked)))
            elif param.required:
                if tags or not options:
                    raise Stale
                self._missing = index
                return

    def _open_menus(self) -> list[int]:
        params = self.action.params
        return [
            index
            for index, options in self._options.items()
            if (options and not params[index].required)
            or (params[index].kind is Kind.MANY and len(options) > MOST_IN_MENU)
        ]

    @property
    def ready(self) -> bool:
        """A dangerous move is made only by a button that was shown with its warning."""
        if self._missing is not None or self._forecast.warning:
            return self._missing is None and self._picks.step == WARNED
        return self._picks.step in (GO, WARNED) or not self._open_menus()

    @property
    def _go_token(self) -> str:
        return self._token(step=WARNED if self._forecast.warning else GO)

    def form(self, filled: Mapping[str, str] | None = None) -> Form | None:
        typed = [
            param for param in self.action.params if param.is_typed and (param.required or param.in_panel)
        ]
        if not typed:
            return None
        fields = [
            replace(self._field(param), value=(filled or {}).get(param.name, "")) for param in typed[:5]
        ]
        return Form(self._go_token, self.action.title, fields)

    def _field(self, param: Param) -> Field:
        hint = ", ".join(option.name for option in param.legal(self._seen, self._seat, self.args)[:3])
        longest = 13 if param.kind is Kind.NUMBER else param.longest
        return Field(
            param.name,
            param.name.capitalize(),
            longest,
            param.required and param.unless not in self.args,
            hint=param.help + (hint and f": {hint}"),
        )

    def lines(self) -> list[Text]:
        note = not self._forecast.odds and self.action.note and self.action.note(self._seen, self._seat)
        lines = [text("{}{}", self.action.help, f" ({note})" if note else ""), *self._names]
        for index in self._open_menus() if self._missing is None else [self._missing]:
            if len(options := self._options[index]) == 1 and options[0].detail:
                lines.append(text("**{}** {}", options[0].name, options[0].detail))
        lines += [text("🎲 {}", self._forecast.odds)] if self._forecast.odds else []
        lines += [warning_line(self._forecast.warning)] if self._forecast.warning else []
        if self._missing is None and self._open_menus():
            lines.append(text("Change anything below if you wish, then tap **Go**."))
        return lines

    def rows(self, back: Button) -> list[Row]:
        if self._missing is not None:
            return [self._menu(self._missing), [back]]
        menus, step = self._open_menus(), self._picks.step
        used = menus.index(int(step)) if step.isdecimal() and int(step) in menus else 0
        screen = int(step[1:]) if step[1:].isdecimal() and step[0] == "s" else used // MENUS_AT_ONCE
        screens = -(-len(menus) // MENUS_AT_ONCE)
        buttons = [Button("Go", self._go_token, "danger" if self._forecast.warning else "success"), back]
        if screens > 1:
            buttons.append(Button("More options", self._token(step=f"s{(screen + 1) % screens}")))
        return [*map(self._menu, menus[screen * MENUS_AT_ONCE :][:MENUS_AT_ONCE]), buttons]

    @property
    def shows_board(self) -> bool:
        asked = self._open_menus() if self._missing is None else [self._missing]
        return any(self.action.params[index].on_board for index in asked)

    def _only_choice(self, index: int) -> Button:
        """In place of a menu of one. For an optional parameter it is a switch."""
        [option], picks = self._options[index], self._picks
        if self.action.params[index].required:
            return Button(
                option.name, self._token("", chosen=picks.chosen | {index: [tag(option.value)]}), "primary"
            )
        is_on = index in picks.chosen
        chosen = {at: tags for at, tags in picks.chosen.items() if at != index}
        chosen |= {} if is_on else {index: [tag(option.value)]}
        screen = f"s{self._open_menus().index(index) // MENUS_AT_ONCE}"
        label = f"{'☑' if is_on else '☐'} {self.action.params[index].name.capitalize()}: {option.name}"
        return Button(label, self._token(screen, chosen=chosen))

    def _menu(self, index: int) -> Row:
        param = self.action.params[index]
        if len(self._options[index]) == 1:
            return [self._only_choice(index)]
        page = self._picks.page if self._picks.step == str(index) else 0
        options, more = page_of(self._options[index], page)
        chosen = self._picks.chosen.get(index, [])
        entries = [
            Option(
                tag(o.value),
                f"{o.name} (default)" if o.default else o.name,
                o.detail,
                default=tag(o.value) in chosen,
            )
            for o in options
        ]
        most = len(entries + more) if param.kind is Kind.MANY else 1
        return Menu(
            self._token(step=str(index), page=page), param.help, entries + more, most, int(param.required)
        )

    def _token(self, step: str, page: int = 0, chosen: dict[int, list[str]] | None = None) -> str:
        picks = Picks(self._picks.action, self._picks.chosen if chosen is None else chosen, step, page)
        token = str(replace(self._base, detail=str(picks)))
        if len(token) > LONGEST:
            raise Refusal("That is more than a panel can keep track of. Pick fewer, or type the command.")
        return token
