"""Evil's dice, and the places and scoobies that they pick."""

from rules.games.scoobies.content.model import Hood
from rules.games.scoobies.keys import RollKey
from rules.games.scoobies.state import Scooby, TownGame, TownMove
from rules.kit import Roll, Text, text


def evil_die(
    t: TownMove, key: RollKey, label: str, count: int = 1, sides: int = 6, subject: str = ""
) -> Roll:
    return t.roll(key, label, count, sides, by="", subject=subject)


def hood_rolled(g: TownGame, roll: Roll) -> Hood:
    return list(g.content.hoods.values())[roll.total - 1]


def random_hood(t: TownMove, subject: str) -> tuple[Hood, Roll]:
    roll = evil_die(t, RollKey.RANDOM_HOOD, f"{subject}: hood", subject=subject)
    return hood_rolled(t, roll), roll


def random_site(t: TownMove, subject: str) -> tuple[str, Roll]:
    roll = evil_die(t, RollKey.RANDOM_SITE, f"{subject}: hood and site", 2, subject=subject)
    hood, site = roll.faces
    return t.content.sites[6 * (hood - 1) + site - 1], roll


def random_school_site(t: TownMove, subject: str, other_than: str = "") -> tuple[str, Roll]:
    sites = [site for site in t.content.school.sites if site != other_than]
    roll = evil_die(
        t, RollKey.RANDOM_SCHOOL_SITE, f"{subject}: school site", sides=len(sites), subject=subject
    )
    return sites[roll.total - 1], roll


def random_scooby(t: TownMove, subject: str) -> tuple[Scooby, Text]:
    """One of the living, of whom there must be some, and their name with the roll that picked them."""
    living = t.state.living
    if len(living) == 1:
        return living[0], text("{}", living[0].name)
    roll = evil_die(t, RollKey.RANDOM_SCOOBY, f"{subject}: scooby", sides=len(living), subject=subject)
    scooby = living[roll.total - 1]
    return scooby, text("{} {}", scooby.name, roll)
