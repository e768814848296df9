"""A game with no referee or database, for testing one rule at a time."""

from bot.cli.checks import declared
from bot.cli.simulate import Simulation
from rules.engine import GM, Game, codec, legal, orders, runner
from rules.engine.chance import Forced
from rules.engine.names import find


class Bench(Simulation):
    """`bench.do("Buffy", "fight Luke", dice=[6, 4])`. Arrange a position by changing `bench.state`."""

    def __init__(self, ruleset, *characters, scenario="", options=None, seed=1, start=True, has_gm=False):
        super().__init__(ruleset, 0, seed, scenario, options)
        self.last = None
        for number, character in enumerate(characters, 1):
            self.run(f"s{number}", runner.Join(f"s{number}", runner.pick_character(self.game, character)))
        if start:
            self.start(has_gm=has_gm)

    @property
    def state(self):
        return self.game.state

    def seat(self, who):
        if who == GM or any(seat.id == who for seat in self.game.seats):
            return who
        by_name = {seat.character: seat.id for seat in self.game.seats}
        return by_name[find(who, by_name, "seat")]

    def run(self, seat, given):
        """Keeps the same state object, so that a test's references into it stay live."""
        before = codec.copy(self.game.ruleset, self.game.position)
        saved = codec.encode(before)
        try:
            self.last = super().run(seat, given)
        except Exception:
            self.counters.forced.clear()
            if codec.encode(self.game.position) != saved:
                g = self.game
                self.game = Game(g.ruleset, before, g.content, g.presets, g.gm_seats)
            raise
        codec.copy(self.game.ruleset, self.game.position)
        declared.check_story(self.game.ruleset, self.last.events)
        return self.last

    def do(self, who, line, dice=None, end=False):
        """Runs orders, leaving the turn open unless `end`. `dice` must be exactly the dice rolled."""
        seat = self.seat(who)
        parsed, _ = orders.read_line(self.game, seat, line)
        self.counters.forced = [Forced(face) for face in dice or ()]
        table = self.run(seat, runner.as_move(self.game, seat, parsed, ends_turn=end))
        if dice is not None:
            rolled = [face for roll in table.chance.rolls for face in roll.faces]
            assert rolled == list(dice), f"expected dice {list(dice)}, rolled {rolled}:\n{self.log()}"
        return table

    def log(self, who=None):
        """What the last move said, as a spectator or `who` reads it."""
        seat = who and self.seat(who)
        return "\n".join(str(event.text) for event in self.last.events if event.seen_by(seat))

    def preset(self, who, name, value):
        self.game.presets.setdefault(self.seat(who), {})[name] = value

    def seen_by(self, who):
        return codec.seen_by(self.game, who and self.seat(who))

    def options(self, who, action, param, **earlier):
        """A parameter's legal options by value, as that seat's menu has them."""
        seat, seen = self.seat(who), self.seen_by(who)
        found = next(p for p in legal.action_named(seen, seat, action).params if p.name == param)
        return {option.value: option for option in found.legal(seen, seat, earlier)}

    def open_actions(self, who):
        return [action.name for action in legal.open_actions(self.seen_by(who), self.seat(who))]

    def waiting(self):
        return [str(self.game.seat(seat).character) for seat in self.game.waiting()]
