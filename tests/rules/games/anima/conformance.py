from rules.engine import GM, UserText
from rules.games.anima.state import Entry

SETUPS = [
    {"players": 1, "scenario": "", "options": {"difficulty": "easy"}},
    {"players": 2, "scenario": "", "options": {}, "has_gm": True},
    {"players": 4, "scenario": "", "options": {"difficulty": "hard", "prices": "area"}},
    {"players": 2, "scenario": "", "options": {"mode": "budget"}, "has_gm": True},
]
UNTOLD_TOPICS = ["tale"]
VULNERABILITIES = ["none", "fire", "electricity", "frost", "Cowardice", "Crazy", "Darkbound", "Overwhelmable"]


def scramble(g, viewer, rng):
    """Players know no waiting foe, no vulnerability until it shows, nor whether the GM paid for none."""
    if viewer == GM:
        return
    story = g.state
    hidden = [foe for foe in (*story.foes, *story.waiting_foes) if not foe.revealed]
    for foe in hidden:
        foe.vulnerability = rng.choice(VULNERABILITIES)
    if not g.has_gm:
        return
    for foe in story.waiting_foes:
        foe.name = UserText.builtin(f"Stranger {rng.randrange(1000)}")
        foe.faction = rng.choice(list(g.content.factions))
        foe.defence, foe.capacity = rng.randint(1, 8), rng.randint(2, 6)
        foe.powers = rng.sample(["Guard", "Stamina", "Fire Ward", "Inferno"], 2)
    for entry in story.ledger:
        if entry.foe in [foe.id for foe in story.waiting_foes] and entry.item != "No vulnerability":
            entry.item, entry.name = rng.choice(["Stats", "Guard", "Chosen stats"]), story.foe(entry.foe).name
    for foe in hidden:
        if story.points and rng.random() < 0.5:
            story.points -= 1
            story.ledger.append(Entry("No vulnerability", -1, name=foe.name, foe=foe.id))
