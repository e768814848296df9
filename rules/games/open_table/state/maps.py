"""A battle map."""

from rules.kit import Saved


class BattleMap(Saved, omit_defaults=True):
    width: int
    height: int
