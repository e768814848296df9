import pytest

from rules.engine import Refusal
from tests.rules.games.buffy.positions import (
    FULL,
    SUNRISE,
    Play,
)

SIRE, PULL = "Sire a Vampire", "Spell of Evil Summoning"
SIRE, SOUL, BOX = "Sire a Vampire", "Spell of Soul Restoration", "Box of Garvok"


@pytest.mark.parametrize("slug", ["evil-trio", "first-evil", "glory"])
def test_dawn_is_a_small_human_with_ozs_tray(slug):
    g = Play(slug).tick(FULL)
    assert (g["Dawn"].life, g.dice("Dawn"), g.profile("Dawn").wounded, g.profile("Dawn").tray) == (
        6,
        (2, 2),
        4,
        (1, 1, 1),
    )


@pytest.mark.parametrize("slug", ["evil-trio", "first-evil"])
class TestGoodSpike:
    def test_he_fears_the_sun(self, slug):
        assert Play(slug).put("Spike", "L9").tick(SUNRISE)["Spike"].life == 7

    def test_he_cannot_be_sired(self, slug):
        g = Play(slug).add("Harmony", "Evil", "I8").put("Harmony", None, SIRE)
        with pytest.raises(Refusal, match=SIRE):
            g.fight("Harmony", "Spike", using=f"cards:{SIRE}")

    def test_he_is_invited(self, slug):
        assert Play(slug).put("Spike", "M8").turn("Spike").act("move N8")["Spike"].cell == "N8"

    def test_garlic_burns_him(self, slug):
        g = Play(slug).put("Spike", "J9").stack("Garlic").turn("Spike").act("draw")
        assert (g["Spike"].life, g["Spike"].cards) == (7, [])


@pytest.mark.parametrize("slug", ["identity", "lazarus", "souled"])
def test_the_mayor_can_die_unascended(slug):
    assert not Play(slug).put("Mayor", life=1).hit("Buffy", "Mayor", 1)["Mayor"].cell
