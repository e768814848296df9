"""Each token with the little that a picture may say of it."""

import re
from dataclasses import dataclass

from rules.games.open_table.battle_map import visibility
from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.battle_map.geometry.cells import Block
from rules.games.open_table.rules import turns
from rules.games.open_table.rules.cast import people
from rules.games.open_table.rules.sheet import hit_points
from rules.games.open_table.state import Character, Field, Health, TabletopGame
from rules.games.open_table.state.maps import BattleMap


@dataclass(frozen=True)
class Figure:
    sheet: Character
    cell: str
    space: Block
    is_friend: bool
    is_up: bool
    is_unseen: bool  # By the table. Only a GM's picture has these.
    health: Health
    hp: tuple[int, int] | None  # Never a foe's.

    @property
    def mark(self) -> str:
        """A copy's number, or a friend's initial, since two names may draw the same emblem."""
        found = re.search(r" ([0-9]{1,2})$", self.sheet.name) if self.sheet.kind else None
        return found[1] if found else self.sheet.name[:1].upper() if self.is_friend else ""

    @property
    def is_down(self) -> bool:
        return self.health == "down" or any(people.out_of_play(each.name) for each in self.sheet.conditions)

    @property
    def notes(self) -> list[str]:
        health = f"Hp {self.hp[0]}/{self.hp[1]}" if self.hp else self.health
        conditions = [condition.name for condition in self.sheet.conditions]
        if gone := [name for name in conditions if people.out_of_play(name)]:
            health, conditions = "", gone
        return [note for note in ("hidden" if self.is_unseen else "", health, *conditions) if note]


def _public_hp(sheet: Character) -> Field | None:
    hp = hit_points.of(sheet)
    return hp if hp and hp.most and hp.visibility == "public" else None


def figures(g: TabletopGame, board: BattleMap) -> list[Figure]:
    """The party first, then the foes that stand, then the fallen."""
    up = [member for place in turns.due(g) for member in place.members]
    found = []
    for sheet in g.state.sheets:
        if token := board.tokens.get(sheet.id):
            is_friend, hp = sheet.is_of_party, _public_hp(sheet)
            health = sheet.health or (hit_points.health(sheet, hp) if hp else "")
            found.append(
                Figure(
                    sheet,
                    token.cell,
                    cells.space(token),
                    is_friend,
                    sheet.id in up and people.in_play(sheet) and sheet.health != "down",
                    not visibility.is_public(board, sheet, token),
                    health,
                    (hp.amount or 0, hp.most or 1) if hp and is_friend else None,
                )
            )
    return sorted(found, key=lambda each: (not each.is_friend, each.is_down and not each.is_friend))
