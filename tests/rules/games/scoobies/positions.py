"""A Sunnydale that holds only the Master, for a test to fill as it needs."""

from rules.games.scoobies import RULESET
from rules.games.scoobies.rules.enemies import foes
from rules.games.scoobies.rules.town import board
from rules.games.scoobies.state import Bond, Findings, Item, Turn
from tests.support.bench import Bench

HELLMOUTH, HUB = "The Hellmouth", "Sunnydale Underground"
MASTER, WANDERER = "The Master", "Wandering Vampire"


class Town(Bench):
    def __init__(self, *scoobies, **options):
        options = {name.replace("_", "-"): value for name, value in options.items()}
        super().__init__(RULESET, *(scoobies or ("Buffy", "Giles")), options=options)
        self.state.vampires.clear()
        self.state.monsters[:] = [self.state.monster(MASTER)]

    def __getitem__(self, name):
        return self.state.scooby(name) or self.state.monster(name)

    # Arranging

    def place(self, name, place, *gear, health=None):
        scooby = self[name]
        scooby.place = place
        scooby.gear += [Item(card) for card in gear]
        if health is not None:
            giver = next(bond.tie for bond in scooby.bonds[2:])
            scooby.bonds[2:] = [Bond(giver) for _ in range(health - 2)]
            del scooby.bonds[health:]
        return scooby

    def turn(self, name, place=None, *gear, health=None):
        """Opens a fresh turn for this scooby, as if evil had moved."""
        scooby = self.place(name, place or self[name].place, *gear, health=health)
        scooby.acted = scooby.moved = scooby.finished = scooby.spotted = False
        self.state.turn, self.state.last_turn = Turn(name), name
        return scooby

    def add(self, kind, place=""):
        return foes.add_monster(self.game, kind, place)

    def cubes(self, counts):
        self.state.vampires.update(counts)

    def empty(self, *places):
        for place in places:
            hood = self.game.content.hoods.get(place)
            self.state.people.update(dict.fromkeys(hood.sites if hood else [place], 0))

    def researched(self, subject, *removed, in_use=True, **cuts):
        self.state.research[subject] = Findings(in_use, cuts, list(removed))

    def stack(self, deck, *cards):
        """These are drawn next, in this order."""
        for card in reversed(cards):
            self.state.decks[deck].cards.remove(card)
        self.state.decks[deck].cards += reversed(cards)

    # Evil's moves, each opening a fresh turn for the first scooby

    def evil(self, line, dice=()):
        scooby = self.state.living[0]
        self.state.turn, self.state.last_turn = None, ""
        scooby.finished = scooby.acted = scooby.moved = False
        return self.do(scooby.name, line, dice=list(dice))

    def draw(self, card, dice=()):
        self.stack("evil", card)
        return self.evil("draw", dice)

    def activate(self, hood, dice=()):
        """A vampire in the cemetery, taken away again, keeps an empty hood from raising 2d6."""
        cemetery = self.game.content.hoods[hood].cemetery
        self.cubes({cemetery: self.red(cemetery) + 1})
        self.evil(f"activate {hood}", dice)
        board.add_cubes(self.game, hood, -1)

    def phase(self, dice=()):
        """A phase in which only the every-phase effects happen, at no cost to anyone."""
        scooby = self.state.living[0]
        scooby.bonds.append(spare := Bond("Work" if scooby.bonds[1].tie == "School" else "School"))
        self.evil(f"stall {spare.tie}", dice)
        scooby.bonds[:] = [bond for bond in scooby.bonds if bond is not spare]

    # Reading

    def blue(self, *sites):
        counts = [self.state.people[site] for site in sites]
        return counts if sites[1:] else counts[0]

    def red(self, place):
        return board.cubes(self.game, place)

    @property
    def humans(self):
        return board.human_count(self.game)

    def places_of(self, kind):
        return [monster.place for monster in self.state.monsters if monster.kind == kind]

    def bonds(self, name, state):
        return [bond.tie for bond in self[name].bonds if getattr(bond, state)]

    def gear(self, name):
        return [item.name for item in self[name].gear]

    @property
    def winners(self):
        return [self.state.played_by(seat).name for seat in self.game.ending.winners]
