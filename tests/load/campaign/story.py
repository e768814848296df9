"""Plays chapter after chapter: talk, a fight on a map, and what follows it."""

import random

from rules.games.open_table.rules import stages, turns
from rules.games.open_table.rules.sheet import hit_points
from tests.load.campaign.cast import FOES, GM, HEROES, MONSTERS, NAMES, prose

USERS = {name: user for user, (name, *_) in HEROES.items()}
MOST_ROUNDS = 6
OVERRIDE_ODDS = 0.01


def _up(g):
    """Everyone whose turn it is, in every scene."""
    views = (g.in_room(stages.id_of(stage)) for stage in stages.every(g))
    due = (sheet for view in views for place in turns.due(view) for sheet in turns.members(view, place))
    return [sheet for sheet in due if sheet.health != "down"]


def cell(luck, row, columns="CDEFGHIJKLMNOPQR"):
    """Each token keeps to a row of its own, so that no cell is ever taken."""
    return f"{luck.choice(columns)}{row + 2}"


class Story:
    def __init__(self, table, seed):
        self.table, self.send, self.luck = table, table.send, random.Random(seed)
        self.chapters, self.cells = 0, {}

    async def chapter(self):
        self.chapters += 1
        await self.talk()
        if self.chapters % 4 == 2:
            await self.scene()
        await self.fight()
        await self.aftermath()

    def words(self):
        return f" say:{prose(self.luck, 200)}" if self.luck.random() < 0.5 else ""

    async def sheets(self):
        return {str(sheet.name): sheet for sheet in (await self.table.game()).current.state.sheets}

    async def talk(self):
        await self.send(GM, f"/say text:{prose(self.luck, 800)}")
        for user in self.luck.choices([*HEROES, GM], k=8):
            await self.send(user, f"/say text:{prose(self.luck, 400)}")
        for user in self.luck.sample([*HEROES], 2):
            await self.send(
                user, f"/roll dice:1d20+@{self.luck.choice(['Perception', 'Insight', 'Stealth'])}"
            )

    async def scene(self):
        users = self.luck.sample([*HEROES], 2)
        who = ", ".join(HEROES[user][0] for user in users)
        await self.send(GM, f"/table scene new name:Errand who:{who} private:{self.chapters % 8 == 2}")
        for user in users * 2:
            await self.send(user, f"/say text:{prose(self.luck, 400)}")
        await self.send(users[0], "/roll dice:1d20+@Stealth")
        await self.send(GM, "/table scene end name:Errand")

    async def move(self, user, name, row):
        while (to := cell(self.luck, row)) == self.cells.get(name):
            pass
        self.cells[name] = to
        await self.send(user, f"/table move to:{to} who:{name}")

    async def fight(self):
        kind = self.luck.choice(MONSTERS)
        self.foes = [f"Foe {number}" for number in range(1, FOES + 1)]
        self.rows = {name: row for row, name in enumerate([*NAMES, *self.foes])}
        await self.send(GM, f"/table npc add name:Foe x{FOES} from:{kind}{self.words()}")
        await self.send(GM, "/table grid new size:20x15")
        for name, row in self.rows.items():
            await self.move(GM, name, row)
        await self.send(GM, f"/table order start kind:initiative who:{', '.join(self.rows)}")
        last_round = (await self.table.game()).current.round + MOST_ROUNDS
        while True:
            g = (await self.table.game()).current
            standing = [str(s.name) for s in g.state.sheets if s.name in self.rows and s.health != "down"]
            heroes, foes = ([name for name in standing if name in side] for side in (NAMES, self.foes))
            if not (heroes and foes) or g.round >= last_round:
                break
            up = _up(g)[0]
            await (self.foes_turn(heroes, foes) if up.is_npc else self.heros_turn(up, foes))
        if g.state.sequence:
            await self.send(GM, "/table order end")

    async def heros_turn(self, sheet, foes):
        name, weapon, spell = HEROES[user := USERS[sheet.name]]
        if self.luck.random() < 0.6:
            await self.move(user, name, self.rows[name])
        action, targets = weapon, foes[:1]
        has_slot = any(field.name == "Slots 1" and field.amount for field in sheet.fields)
        fallen = [s for s in (await self.sheets()).values() if s.name in NAMES and s.death_saves]
        if has_slot and fallen:
            action, targets = "Cure Wounds", [fallen[0].name]
        elif has_slot and self.luck.random() < 0.4:
            action, targets = spell, foes[: 3 if spell == "Burning Hands" else 1]
        await self.send(user, f"/table use action:{action} targets:{', '.join(targets)}")
        await self.override_now_and_then()
        await self.send(user, f"/done{self.words()}")

    async def foes_turn(self, heroes, foes):
        for name in self.luck.sample(foes, min(2, len(foes))):
            await self.move(GM, name, self.rows[name])
        targets = ", ".join(self.luck.sample(heroes, min(3, len(heroes))))
        await self.send(GM, f"/table use action:Attack targets:{targets} who:{', '.join(foes)}")
        await self.override_now_and_then()
        if any(sheet.is_npc for sheet in _up((await self.table.game()).current)):
            await self.send(GM, f"/done{self.words()}")

    async def override_now_and_then(self):
        if self.table.rolls and self.luck.random() < OVERRIDE_ODDS:
            roll = self.table.rolls[0]
            faces = " ".join(str(face % roll.sides + 1) for face in roll.faces)
            await self.send(GM, f"/gm override roll:{roll.number} faces:{faces} confirm:True")

    async def aftermath(self):
        await self.send(GM, f"/table npc remove who:{', '.join(self.foes)}")
        for name, sheet in (await self.sheets()).items():
            if name in NAMES and hit_points.of(sheet).amount < 1:
                await self.send(GM, f"/table sheet set change:Hp 1 who:{name}")
        await self.send(GM, f"/table give item:{self.luck.randint(5, 90)} gp to:{self.luck.choice(NAMES)}")
        giver, taker = self.luck.sample(NAMES, 2)
        await self.send(USERS[giver], f"/table give item:1 gp to:{taker}")
        kind = "long" if self.chapters % 2 else "short"
        await self.send(GM, f"/table rest kind:{kind} who:{', '.join(NAMES)}")
