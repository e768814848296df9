"""What one feature of the table, such as battle maps, adds to the ruleset."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.games.open_table.state import TabletopGame
from rules.kit import Action, Ask, GameOption, Step, Topic


@dataclass(frozen=True, kw_only=True)
class Part:
    actions: Sequence[Action] = ()
    options: Sequence[GameOption] = ()
    steps: Sequence[type[Step | Ask]] = ()
    roll_keys: Iterable[str] = ()
    draw_keys: Iterable[str] = ()
    event_topics: Iterable[str] = ()
    story_files: Sequence[str] = ()
    topics: Callable[[], Iterable[Topic]] = tuple
    problems: Callable[[TabletopGame], Iterable[str]] = lambda _: ()
