"""Taking people off the board, and sending them to the Master."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from rules.games.scoobies.content.model import TRIBUTE_TO_RISE
from rules.games.scoobies.rules.town.board import at
from rules.games.scoobies.rules.town.choices import chosen, how_chosen
from rules.games.scoobies.rules.town.facts import Facts, in_words
from rules.games.scoobies.state import TownGame, TownMove
from rules.kit import Outcome, Text, join, series, text

Pick = Callable[[TownGame, Iterable[str]], str | None]


@dataclass
class Victims:
    """People taken off the board. In a post it reads "The Bronze 8 → 6"."""

    count: int = 0
    sites: dict[str, tuple[int, int]] = field(default_factory=dict)
    decided: str = ""  # How a choice that was the player's got made.

    def take(self, t: TownMove, count: int, sites: Iterable[str], pick: Pick = chosen) -> int:
        """Picks a site afresh for each victim, and says how many were found."""
        among, before = list(sites), self.count
        while self.count < before + count and (site := pick(t, among)):
            if pick is chosen and len(among) > 1:
                self.decided = how_chosen(t, site)
            had = t.state.people[site]
            t.state.people[site] -= 1
            t.state.lost += 1
            self.sites[site] = (self.sites.get(site, (had, had))[0], had - 1)
            self.count += 1
        return self.count - before

    @property
    def outcome(self) -> Outcome:
        """How it went for the monster."""
        return "success" if self.count else "failure"

    def as_text(self) -> Text:
        losses = join(text("{} {} → {}", site, had, left) for site, (had, left) in self.sites.items())
        return text("{}; {}", losses, self.decided) if self.decided else losses

    def facts(self, g: TownGame) -> Facts:
        """Victims of several sites are always of one hood, unless Nightmare Worlds took them."""
        hoods = dict.fromkeys(g.content.places[site].hood for site in self.sites)
        places = self.sites if len(self.sites) == 1 else hoods
        where = "across town" if len(places) > 2 else series(at(g, place) for place in places)
        return {"count": in_words(self.count), "where": where}

    def told(self, verb: str = "kills") -> Text:
        return text("{} {} ({})", verb, self.count, self) if self.count else text("finds nobody")


def take_people(t: TownMove, count: int, sites: Iterable[str], pick: Pick = chosen) -> Victims:
    taken = Victims()
    taken.take(t, count, sites, pick)
    return taken


def pay_tribute(t: TownMove, count: int = 1) -> str:
    """Sends people, already taken, to the Master. Says where his count stands, if it moved."""
    had = t.state.tribute
    t.state.tribute = min(TRIBUTE_TO_RISE, had + count)
    return f" The Master holds {t.state.tribute} of {TRIBUTE_TO_RISE}." if t.state.tribute > had else ""
