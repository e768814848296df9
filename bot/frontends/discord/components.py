"""Buttons, menus, forms and files, as discord.py sends them."""

import io
from typing import Any

import discord
from discord import ui

from bot.documents.blocks import File
from bot.documents.controls import Button, Form, Menu, Row
from bot.frontends.discord.pages import ROW, Component, Page
from bot.render.escape import one_line
from bot.render.messages import shorten

LONGEST_LINE_FIELD = 200


def label(text: str, most: int) -> str:
    return shorten(one_line(text).strip(), most) or "(blank)"


class _Payload(ui.View):
    """Taps are routed by their tokens, so discord.py needs no items and must keep no view."""

    def __init__(self, page: Page) -> None:
        super().__init__(timeout=None)
        self.stop()
        self._page = page

    def has_components_v2(self) -> bool:
        return bool(self._page.cards)

    def to_components(self) -> list[Component]:
        return self._page.cards or list(map(row_of, self._page.rows))


def row_of(row: Row) -> Component:
    return {"type": ROW, "components": [_menu(row)] if isinstance(row, Menu) else list(map(_button, row))}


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


def new_message(page: Page) -> dict[str, Any]:
    """As discord.py takes it."""
    body: dict[str, Any] = {"content": page.content} if not page.cards else {}
    body |= {"view": _Payload(page)} if page.cards or page.rows else {}
    return body | ({"files": list(map(attachment, page.files))} if page.files else {})


def edited_message(page: Page, *, keep_files: bool = False) -> dict[str, Any]:
    """It says what to clear too, since the message may have been plain text or had embeds."""
    body: dict[str, Any] = {"content": page.content or None, "embeds": [], "view": _Payload(page)}
    return body if keep_files else body | {"attachments": list(map(attachment, page.files))}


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
