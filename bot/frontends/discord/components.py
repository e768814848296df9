"""Buttons, menus, forms and files, as discord.py sends them."""

import io
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.documents.blocks import File
from bot.documents.controls import Button, Form, Menu, Row
from bot.frontends.discord.pages import Page
from bot.render.escape import one_line
from bot.render.messages import shorten

LONGEST_LINE_FIELD = 200


def label(text: str, most: int) -> str:
    return shorten(one_line(text).strip(), most) or "(blank)"


class _Controls(ui.View):
    """Only a payload. Taps are routed by their tokens, so discord.py needs no items and must keep no view."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self.stop()
        self._rows = rows

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {"type": 1, "components": [_menu(row)] if isinstance(row, Menu) else list(map(_button, row))}
            for row in self._rows
        ]


def _button(button: Button) -> dict[str, Any]:
    style = discord.ButtonStyle[button.style].value
    return {"type": 2, "style": style, "label": label(button.label, 80), "custom_id": button.token}


def _menu(menu: Menu) -> dict[str, Any]:
    options = [
        {"label": label(option.name, 100), "value": option.value, "default": option.default}
        | ({"description": label(option.detail, 100)} if option.detail else {})
        for option in menu.options
    ]
    sizes = {"min_values": menu.fewest, "max_values": menu.most}
    return {
        "type": 3,
        "custom_id": menu.token,
        "placeholder": label(menu.prompt, 150),
        "options": options,
    } | sizes


def view_of(rows: Sequence[Row]) -> ui.View | None:
    return _Controls(rows) if rows else None


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=label(form.title, 45), custom_id=form.token)
    for field in form.fields:
        longest = min(field.longest, 4000)
        entry = ui.TextInput[ui.Modal](
            custom_id=field.name,
            style=discord.TextStyle.paragraph if longest > LONGEST_LINE_FIELD else discord.TextStyle.short,
            max_length=longest,
            required=field.required,
            default=field.value[:longest] or None,
            placeholder=label(field.hint, 100) if field.hint else None,
        )
        modal.add_item(ui.Label(text=label(field.label, 45), component=entry))
    modal.stop()
    return modal


def embeds_of(page: Page) -> list[discord.Embed]:
    return [discord.Embed(description=text) for text in page.embeds]


class _Buffer(io.BytesIO):
    """discord.py swaps a file's `close` to keep it open for retries, and leaves a cycle that holds its bytes."""

    def close(self) -> None:
        """It is freed with its last reference."""

    def __setattr__(self, name: str, value: object) -> None:
        if name != "close":
            super().__setattr__(name, value)


def attachment(file: File) -> discord.File:
    return discord.File(
        _Buffer(file.data), file.name, description=label(file.alt, 1024) if file.alt else None
    )
