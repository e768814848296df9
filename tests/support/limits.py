"""Discord's limits, including the summed ones that neither simulator nor API description checks."""

import re

from bot.render.messages import length

COMPONENTS_V2 = 1 << 15
MESSAGE_COMMAND = 3


def walk(components):
    for part in components:
        part = part if isinstance(part, dict) else part.to_dict()
        yield part
        yield from walk([*part.get("components", ()), *filter(None, [part.get("accessory")])])


def _check_cards(body, every):
    """Gives the texts."""
    assert not body.get("content")
    assert not body.get("embeds")
    assert 1 <= len(every) <= 40
    texts = [part["content"] for part in every if part["type"] == 10]
    assert all(text.strip() for text in texts)
    assert sum(map(length, texts)) <= 4000
    assert all(part["components"] for part in every if part["type"] in (9, 17))
    items = [item for part in every for item in part.get("items", [part])]
    named = {
        (item.get("media") or item["file"])["url"] for item in items if "media" in item or "file" in item
    }
    sent = [f"attachment://{file['filename']}" for file in body.get("attachments") or []]
    assert sorted(named) == sorted(sent)
    assert len(sent) <= 10
    return texts


def check_message(body):
    every = list(walk(body.get("components") or []))
    rows = [part for part in every if part["type"] == 1]
    if body.get("flags", 0) & COMPONENTS_V2:
        texts = _check_cards(body, every)
    else:
        texts = [body.get("content") or ""]
        assert length(texts[0]) <= 2000
        assert not body.get("embeds")
        assert len(rows) == len(body.get("components") or []) <= 5
    for text in texts:
        assert re.findall(r"\\.|\|\|", text).count("||") % 2 == 0, f"a spoiler is left open:\n{text}"
    assert len(str(body.get("nonce", ""))) <= 25
    assert all(length(file.get("description") or "") <= 1024 for file in body.get("attachments") or [])
    assert body["allowed_mentions"].get("parse", []) == []
    pinged = body["allowed_mentions"].get("users", [])
    assert len(set(pinged)) == len(pinged) <= 100
    parts = [part for row in rows for part in row["components"]]
    assert len({part["custom_id"] for part in parts}) == len(parts)
    for row in rows:
        assert 1 <= len(row["components"]) <= (1 if row["components"][0]["type"] == 3 else 5)
    for part in parts:
        assert 1 <= len(part["custom_id"]) <= 100
        if part["type"] == 2:
            assert 1 <= length(part["label"]) <= 80
        else:
            _check_menu(part)


def _check_menu(menu):
    options = menu["options"]
    assert 2 <= len(options) <= 25, "a menu of one is no choice"
    assert len({option["value"] for option in options}) == len(options)
    assert menu["min_values"] <= menu["max_values"] <= len(options)
    assert sum(option.get("default", False) for option in options) <= menu["max_values"]
    assert length(menu["placeholder"]) <= 150
    for option in options:
        assert all(
            1 <= length(option[key]) <= 100 for key in ("label", "value", "description") if key in option
        )


def check_callback(body):
    data = body.get("data") or {}
    if body["type"] in (4, 7):
        check_message(data)
    elif body["type"] == 8:
        assert len(data["choices"]) <= 25
        assert all(
            1 <= length(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in data["choices"]
        )
    elif body["type"] == 9:
        assert 1 <= length(data["title"]) <= 45
        assert len(data["custom_id"]) <= 100
        assert 1 <= len(data["components"]) <= 5
        assert all(length(part["label"]) <= 45 for part in data["components"])


def check_command(command):
    """Returns the characters that count toward a top-level command's 8,000."""
    options, choices = command.get("options", []), command.get("choices", [])
    if command.get("type") == MESSAGE_COMMAND and "contexts" in command:  # An option of that type is text.
        assert 1 <= len(command["name"]) <= 32
        assert not command.get("description")
        assert not options
        return len(command["name"])
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", command["name"])
    assert 1 <= len(command["description"]) <= 100
    assert not command["description"].endswith("…"), f"cut short: {command['description']}"
    assert len(options) <= 25
    assert len(choices) <= 25
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    own = (
        len(command["name"])
        + len(command["description"])
        + sum(len(c["name"]) + len(c["value"]) for c in choices)
    )
    return own + sum(map(check_command, options))


def check_request(method, path, body):
    if path.endswith("/callback"):
        check_callback(body)
    elif path.endswith("/commands") and method == "PUT":
        assert len(body) <= 100
        assert all(check_command(command) <= 8000 for command in body)
    elif method in ("POST", "PATCH") and re.search(r"/messages(/[^/]+)?$|/webhooks/\d+/[^/]+$", path):
        check_message(body)
