"""The standing orders."""

from rules.games.buffy.content.characters import ALL_CHARACTERS
from rules.kit import Preset

PRESETS = (
    Preset(
        "ties", "auto: the bot picks your shelters and hiding corners. Unset, you are asked", ("ask", "auto")
    ),
    Preset(
        "servants",
        "Evil: who acts first when there is a choice. Unset, you are asked",
        ALL_CHARACTERS,
        many=True,
    ),
    Preset("sun-warning", "off: /do carries on when a vampire risks sunrise. Unset, it stops", ("on", "off")),
)
