import pytest

from rules.engine.state_paths import edited
from rules.kit import Refusal, UserText
from tests.rules.games.scoobies.positions import Town


def test_a_gm_may_give_the_master_up_to_thirteen_victims():
    game = Town().game
    assert edited(game, "tribute", UserText("13")).state.tribute == 13
    for value in ("14", "-1"):
        with pytest.raises(Refusal, match="0 to 13"):
            edited(game, "tribute", UserText(value))
