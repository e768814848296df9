"""Buttons, menus, forms and files, as discord.py sends them."""

import io
from collections.abc import Sequence

import discord
from discord import ui

from bot.commands.model import File, Form, Menu, Row
from bot.render.escape import one_line
from bot.render.split import Page, shorten

LONGEST_LINE_FIELD = 200


def label(text: str, most: int) -> str:
    return shorten(one_line(text).strip(), most) or "(blank)"


def view_of(rows: Sequence[Row]) -> ui.View | None:
    if not rows:
        return None
    view = ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(
                    label=label(option.name, 100),
                    value=option.value,
                    description=label(option.detail, 100) if option.detail else None,
                    default=option.default,
                )
                for option in row.options
            ]
            menu = ui.Select[ui.View](
                custom_id=row.token, placeholder=label(row.prompt, 150), options=options, row=number
            )
            menu.min_values, menu.max_values = row.fewest, row.most
            view.add_item(menu)
        else:
            for button in row:
                style = discord.ButtonStyle[button.style]
                view.add_item(
                    ui.Button(label=label(button.label, 80), custom_id=button.token, style=style, row=number)
                )
    view.stop()  # Taps are routed by their tokens. A live view would stay in memory for good.
    return view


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


def attachment(file: File) -> discord.File:
    return discord.File(
        io.BytesIO(file.data), file.name, description=label(file.alt, 1024) if file.alt else None
    )
