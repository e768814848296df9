"""`/table settings`: changes how fights are run, at a table that has already started."""

from typing import Literal

from rules.games.open_table.combat import approval as approving
from rules.games.open_table.combat.keys import FightTopic
from rules.games.open_table.rules import systems
from rules.games.open_table.state import TabletopMove
from rules.kit import Param, SeatId, action, text

_SYSTEMS = {systems.NONE: "no system's", systems.FIFTH_EDITION: "D&D 5e", systems.PATHFINDER: "Pathfinder 2e"}


@action(
    "settings",
    "Change how fights are run",
    Param("system", "Whose rules", systems.OPTION.values, required=False),
    Param("approval", "Players' results wait for you", approving.OPTION.values, required=False),
    label="Fight settings",
    anytime=True,
    gm=True,
    by_bots=False,
)
def settings(
    t: TabletopMove,
    seat: SeatId,
    system: Literal["", "none", "5e", "pf2e"] = "",
    approval: Literal["", "off", "on"] = "",
) -> None:
    own = t.state.fight_rules
    own.system, own.approval = system or own.system, approval or own.approval
    when = "once the GM approves them" if approving.is_on(t) else "at once"
    now = text("Fights follow **{}** rules, and players' results apply {}", _SYSTEMS[systems.of(t)], when)
    if not (system or approval):
        t.notice(seat, "{}. The options `system` and `approval` change that.", now)
        return
    t.log("**Settings** {}.", now, topic=FightTopic.SETTINGS, facts={"now": now})
    t.post()
