"""The entries of `/rules`: the rules in brief, and every card."""

from collections.abc import Iterator

from rules.games.dungeon.content import card_text
from rules.games.dungeon.content.cards import Content, Monster
from rules.games.dungeon.content.printed import CAST, RULES, SCHTICKS, TRICKS
from rules.kit import Topic, load_toml, text

_RULES = load_toml("rules.games.dungeon", "data/topics.toml", dict[str, list[str]])


def topics(content: Content) -> list[Topic]:
    """Where two things share a name, as the two Hides do, one entry tells of both."""
    entries: dict[str, tuple[str, list[str]]] = {}
    for name, lines in (*_RULES.items(), *_printed(), *_cards(content)):
        entries.setdefault(name.casefold(), (name, []))[1].extend(lines)
    return [Topic(name, [text("{}", line) for line in lines]) for name, lines in entries.values()]


def _printed() -> Iterator[tuple[str, list[str]]]:
    for name, rules in RULES.abilities.items():
        yield name, [f"Monster ability. {rules}"]
    for name, who in CAST.items():
        yield (
            name,
            [
                who.info,
                *(f"{card_text.schtick_title(c)}: {card_text.schtick_rules(c)}" for c in who.schticks),
            ],
        )
    for name, card in SCHTICKS.items():
        yield name, [f"Schtick. {card_text.schtick_title(card)}: {card_text.schtick_rules(card)}"]
    for name in TRICKS:
        yield name, [f"A Screw This! card: {card_text.trick_rules(name)}."]


def _cards(content: Content) -> Iterator[tuple[str, list[str]]]:
    for monster in content.monsters.values():
        yield monster.name, _monster(monster)
    for loot in content.loot.values():
        yield loot.name, [f"Loot: {card_text.loot_rules(loot)}."]
    for trap in content.traps.values():
        yield trap.name, [f"Trap, Evade {trap.evade}: {card_text.trap_rules(trap)}."]
    for room in content.rooms.values():
        yield room.name, [f"Room: {card_text.room_rules(room) or 'nothing special'}."]


def _monster(card: Monster) -> list[str]:
    supported = f" Supported by: {', '.join(card.supported_by)}." if card.supported_by else ""
    return [
        card_text.monster_numbers(card),
        f"Kind: {', '.join(card.kinds) or 'none'}.{supported} Worth {card.xs} X and {card.loot} loot.",
        *(f"{ability}: {card_text.ability_rules(ability)}" for ability in card.abilities),
    ]
