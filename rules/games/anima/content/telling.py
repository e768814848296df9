"""The story's lines and faces, with those that come from the adventures and the factions' ranks."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct, convert, to_builtins

from rules.games.anima.content.adventures import adventures
from rules.games.anima.content.charts import TIERS
from rules.kit import Face, Story, load_story, load_toml

_PACKAGE = "rules.games.anima"
LEADER_BADGE = "👑"
_NUMBER_BADGES = {number: f"{number}\ufe0f\u20e3" for number in range(2, 10)}


class _Faction(Struct, frozen=True):
    colour: str
    icons: tuple[str, ...]  # One for each rank.


@cache
def story() -> Story:
    whole = to_builtins(load_story(_PACKAGE, "data/story.toml", "data/story_conflicts.toml"))
    whole["cast"] |= {name: to_builtins(face) for name, face in (*_unnamed_foes(), *_written_foes())}
    whole["beats"]["maneuver-result/awesome"]["if"] = whole["beats"]["maneuver-result/good"]["if"]
    for adventure in adventures().values():
        for battle in (act.conflict for act in adventure.acts):
            for beat, lines in (
                ("conflict-start", {"headlines": [battle.title], "lines": [battle.text]}),
                ("conflict-end/success", {"headlines": [battle.won.title]}),
                ("conflict-end/failure", {"headlines": [battle.lost.title]}),
            ):
                whole["beats"][beat]["if"].setdefault("place", {})[battle.place] = lines
    return convert(whole, Story)


def _unnamed_foes() -> Iterator[tuple[str, Face]]:
    for name, faction in load_toml(_PACKAGE, "data/faces.toml", dict[str, _Faction]).items():
        for tier, icon in zip(TIERS.values(), faction.icons, strict=True):
            yield f"{name} {tier.rank}", Face(faction.colour, icon)
            for number, badge in _NUMBER_BADGES.items():
                yield f"{name} {tier.rank} {number}", Face(faction.colour, icon, badge)


def _written_foes() -> Iterator[tuple[str, Face]]:
    for adventure in adventures().values():
        for battle in (act.conflict for act in adventure.acts):
            yield battle.leader.name, Face(adventure.colour, battle.leader.icon, LEADER_BADGE)
            yield from (
                (role.name, Face(adventure.colour, role.icon)) for role in adventure.followers(battle)
            )
