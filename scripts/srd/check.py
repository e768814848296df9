"""Rolls every monster's attacks through `/table use`, and compares them with the source's own numbers.

    python -m scripts.srd.check FOLDER

It also writes those numbers to the file from which the tests make the same comparison. They are read from
the source's keys, where the bestiary is made from its text.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from bot.cli.simulate import Simulation
from rules.engine import GM, UserText, order, runner
from rules.engine.chance import Forced
from rules.games.open_table import RULESET
from rules.games.open_table.rules.sheet import sheet_actions
from rules.games.open_table.srd import bestiary
from rules.games.open_table.state import Character, Field
from scripts.srd.build import folder_argument, load
from scripts.srd.spells import Raw

NUMBERS = Path(__file__).parents[2] / "tests" / "rules" / "games" / "open_table" / "srd" / "attacks.txt"
HEADING = (
    "# Monster Hp AC; then attack: bonus and dice, with those of a failed save. Made by scripts/srd/check.py.\n"
    "# From the SRD 5.1, changed: see rules/games/open_table/srd/data/NOTICE.md.\n"
)
D20, FACE, DUMMY_HP = 10, 2, 9000  # A save that shows FACE fails.
# Where the keys are wrong, what the text prints.
PRINTED = {("aboleth", "Tentacle"): ["2d6+5"], ("pit-fiend", "Mace"): ["2d6+8", "6d6"]}


def _dice_of(index: str, attack: Raw) -> list[str]:
    if printed := PRINTED.get((index, attack["name"])):
        return printed
    parts = [each["from"]["options"][0] if "from" in each else each for each in attack.get("damage", ())]
    dice = [each["damage_dice"].replace(" ", "") for each in parts]
    # The keys lack most of the poison that follows a save.
    rider = re.search(r"saving throw(?:, taking| or take) \d+ \((\w+)\)", attack["desc"])
    return [*dice, rider[1]] if rider and rider[1] not in dice[-1:] else dice


def row_of(raw: Raw) -> str:
    worn = [each["value"] for each in raw["armor_class"] if each["type"] not in ("spell", "condition")]
    attacks = [
        " ".join(
            [f"{each['name'].partition(' (')[0]}: {each['attack_bonus']}", *_dice_of(raw["index"], each)]
        )
        for each in raw.get("actions", ())
        if "to hit" in each["desc"]
    ]
    return "; ".join([f"{raw['index']} {raw['hit_points']} {worn[-1]}", *attacks])


class Trial:
    """A table at which one monster at a time attacks a dummy."""

    def __init__(self) -> None:
        self.table = Simulation(RULESET, 0, 1, options={"system": "5e"})
        self.table.run("s1", runner.Join("s1", UserText("Dummy")))
        self.table.start(has_gm=True)
        self.told = ""

    def _strike(self, name: str, ac: int) -> tuple[int, list[int]]:
        """The Hp lost, and the sides of each die of damage."""
        *_, dummy, monster = self.table.game.state.sheets
        hp = Field(UserText("Hp"), amount=DUMMY_HP, most=DUMMY_HP)
        dummy.fields, dummy.conditions, monster.fight = [hp, Field(UserText("AC"), amount=ac)], [], None
        self.table.counters.forced = [Forced(D20), *[Forced(FACE)] * 40]
        t = self.table.move(GM, order("use", action=name, targets="Dummy", who="Monster"))
        self.told = " ".join(str(event.text) for event in t.events)
        sides = [roll.sides for roll in t.chance.rolls if roll.sides != 20 for _ in roll.faces]
        return DUMMY_HP - (hp.amount or 0), sides

    def _bring_on(self, index: str) -> Character:
        del self.table.game.state.sheets[2:]
        t = self.table.move(GM, order("npc add", name=UserText("Monster"), **{"from": index}))
        monster: Character = t.state.sheets[-1]
        return monster

    def problems(self, row: str, *, misses: bool = True) -> Iterator[str]:
        """`misses` also rolls each attack at an AC that is one too high for it."""
        head, *attacks = row.split("; ")
        index, *figures = head.split()
        found = [str(field.amount) for field in self._bring_on(index).fields if field.name in ("Hp", "AC")]
        if found != figures:
            yield f"{index} has Hp and AC {found}, not {figures}"
        for name, _, numbers in (each.partition(": ") for each in attacks):
            bonus, *dice = numbers.split()
            parts = [re.findall(r"^(?:(\d+)d(\d+))?([-+]?\d+)?$", each)[0] for each in dice]
            sides = [int(size) for count, size, _ in parts for _ in range(int(count or 0))]
            damage = FACE * len(sides) + sum(int(flat or 0) for *_, flat in parts)
            total = D20 + int(bonus)
            lost, rolled = self._strike(name, total)
            marks = self.table.game.state.sheets[1].conditions
            if (lost, rolled) != (damage, sides) or not (lost or marks):
                yield f"{index}'s {name} deals {lost} with {rolled}, not {damage} with {sides}"
            is_too_high = f" {total} against AC {total}," not in self.told
            if misses and not is_too_high:
                is_too_high = bool(
                    self._strike(name, total + 1)[0] or self.table.game.state.sheets[1].conditions
                )
            if (lost or marks) and is_too_high:
                yield f"{index}'s {name} hits an AC that {int(bonus):+} would miss"


def _counts(listed: list[Raw]) -> str:
    sheets = [bestiary.fields_of(raw["index"]) for raw in listed]
    lines = [action for fields in sheets for _, action in sheet_actions.of(fields).values()]
    left = sum(len(field.items) for fields in sheets for field in fields if field.name == "Other Actions")
    given = sum(
        len(raw.get(kind, ())) for raw in listed for kind in ("actions", "reactions", "legendary_actions")
    )
    return (
        f"{left} of the source's {given} actions are only named. The sheets have {len(lines)} lines to use, "
        f"of which {sum(bool(action.remarks) for action in lines)} have a note for the GM."
    )


def main() -> None:
    listed = load(folder_argument("Rolls every monster's attacks, and checks them."), "Monsters")
    rows, table = [row_of(raw) for raw in listed], Trial()
    NUMBERS.write_text(HEADING + "".join(f"{row}\n" for row in rows), "utf-8")
    problems = [problem for row in rows for problem in table.problems(row)]
    attacks = sum(row.count("; ") for row in rows)
    print(*problems, f"{len(rows)} monsters, {attacks} attacks, {len(problems)} problems.", sep="\n")
    print(_counts(listed))
    raise SystemExit(bool(problems))


if __name__ == "__main__":
    main()
