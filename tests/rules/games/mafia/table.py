"""A game of Mafia with the roles dealt as listed, to players named A, B, C and so on."""

from string import ascii_uppercase

from rules.engine import GM, runner
from rules.games.mafia import RULESET
from tests.support.bench import Bench


class Table(Bench):
    def __init__(self, roles="Goon", players=7, seed=1, **options):
        options = {"roles": roles, "deal": "listed"} | options
        super().__init__(RULESET, *ascii_uppercase[:players], options=options, seed=seed, has_gm=True)

    @property
    def phase(self):
        return RULESET.phase(self.game).name

    @property
    def dead(self):
        return "".join(seat.character for seat in self.game.seats if not self.state.players[seat.id].alive)

    @property
    def winners(self):
        return "".join(self.game.seat(seat).character for seat in self.game.ending.winners)

    def deadline(self):
        return self.run(GM, runner.EndPhase(self.phase))

    def remove(self, who):
        return self.run(GM, runner.Remove(self.seat(who)))

    def votes(self, line):
        """`AC BC A-` is two votes for C and an unvote. `A0` is a vote for nobody."""
        for who, target in line.split():
            self.do(who, {"-": "unvote", "0": "vote nobody"}.get(target, f"vote {target}"))

    def eliminate(self, target):
        self.votes(f"{target}{target}")
        self.deadline()

    def night(self, *orders):
        """Plays a whole night, after a day with no death if it is day. An order reads `A act B`."""
        if not self.state.night:
            self.deadline()
        for each in orders:
            self.do(*each.split(" ", 1))
        self.deadline()

    def panel(self, who):
        return "\n".join(map(str, RULESET.panel(self.seen_by(who), self.seat(who))))

    def card(self):
        return RULESET.live_card(self.seen_by(None))

    def chats(self):
        def name(seat):
            return "+" if seat == GM else self.game.seat(seat).character

        return {room.key: "".join(map(name, room.audience)) for room in RULESET.rooms(self.game)}
