"""Writes the bestiary, the spells and the monsters' faces.

    python -m scripts.srd.build FOLDER

FOLDER holds 5e-SRD-Monsters.json and 5e-SRD-Spells.json, from a checkout of 5e-bits/5e-database.

Where a monster's keys contradict its own text, the text is taken. At commit bfd3db4 these do:

- Half damage on a save, which `success_type` denies: the breath of the adult red dragon, ancient white
  dragon, green dragon wyrmling and winter wolf, and the lich's Disrupt Life.
- The veteran's multiattack has one shortsword attack, not two.
- The brown bear's Bite is an attack, though its multiattack calls it an ability.
- The multiattacks of the vampire and the dragon turtle misname attacks.
- The hydra has as many bites as heads, which a trait puts at five.
- The pit fiend's Mace lacks its 6d6 fire, and the aboleth's Tentacle has the 1d12 acid of its later disease.
- Most poisons that follow a save, and all conditions, are in the text alone.
- Eleven legendary actions and the octopus's Ink Cloud have an `attack_bonus` of 0, and no attack roll.
- The diseased giant rat's text gives an average of 3 for 1d4+2. The dice are taken.

Bonuses on which keys and text agree are kept, even where the scores suggest more, as for the kraken and the
purple worm. Each run prints where a spell's keys differ from its line; `spells.BY_HAND` has the rulings.
"""

import argparse
import json
import tomllib
from collections.abc import Iterator
from pathlib import Path

from rules.games.open_table.action_lines.reading import read
from rules.games.open_table.action_lines.writing import write
from rules.games.open_table.srd import bestiary, monsters
from scripts.srd import faces, spells
from scripts.srd.spells import Raw

TABLE = Path(__file__).parents[2] / "rules" / "games" / "open_table"
NOTICE = "# From the SRD 5.1, changed: see NOTICE.md. Made by scripts/srd/build.py, so do not edit.\n"


def load(folder: Path, what: str) -> list[Raw]:
    listed: list[Raw] = json.loads((folder / f"5e-SRD-{what}.json").read_text("utf-8"))
    return listed


def folder_argument(about: str) -> Path:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("folder", type=Path, help="where 5e-SRD-Monsters.json and 5e-SRD-Spells.json are")
    folder: Path = parser.parse_args().folder
    if not (folder / "5e-SRD-Monsters.json").is_file():
        parser.error(f"{folder} has no 5e-SRD-Monsters.json")
    return folder


def _spell_rows(listed: list[Raw]) -> Iterator[str]:
    for raw in listed:
        for name, action in spells.lines_of(raw):
            if read(write(action)) != action:
                raise SystemExit(
                    f"{name} does not read back: {write(action)}\n{action}\n{read(write(action))}"
                )
            if name == raw["name"] and (found := list(spells.differences(raw, action))):
                print(f"{name}: {'; '.join(found)}")
            yield f"{name}: {write(action)}\n"


def _monster_rows(listed: list[Raw]) -> Iterator[str]:
    for raw in listed:
        yield f"\n# {raw['index']}: {raw['name']}\n"
        yield from (f"{name}: {value}\n" for name, value in monsters.stat_block(raw).lines)


def _face_rows(listed: list[Raw]) -> Iterator[str]:
    taken = set(tomllib.loads((TABLE / "data" / "story.toml").read_text("utf-8"))["cast"])
    yield "[cast]\n"
    for raw in listed:
        if (name := bestiary.plain_name(raw["name"])) not in taken:
            taken.add(name)
            colour, icon = faces.face_of(raw["index"], raw["type"])
            yield f'"{name}" = {{ colour = "{colour}", icon = "{icon}" }}\n'


def _save(name: str, rows: Iterator[str]) -> None:
    (TABLE / "srd" / "data" / name).write_text(NOTICE + "".join(rows), "utf-8")


def main() -> None:
    folder = folder_argument("Writes the bestiary, the spells and the monsters' faces.")
    _save("spells.txt", _spell_rows(load(folder, "Spells")))  # First, since monsters cast them.
    _save("monsters.txt", _monster_rows(load(folder, "Monsters")))
    _save("faces.toml", _face_rows(load(folder, "Monsters")))


if __name__ == "__main__":
    main()
