from rules.engine import GM, Words

SETUPS = [
    {"players": 1, "scenario": "", "options": {"difficulty": "easy"}},
    {"players": 2, "scenario": "", "options": {}, "has_gm": True},
    {"players": 4, "scenario": "", "options": {"difficulty": "hard", "prices": "area"}},
    {"players": 2, "scenario": "", "options": {"mode": "budget"}, "has_gm": True},
]
VULNERABILITIES = ["none", "fire", "electricity", "frost", "Cowardice", "Crazy", "Darkbound", "Overwhelmable"]
EXTRAS = ["Chosen stats", "No vulnerability"]


def scramble(g, viewer, rng):
    """Players know the sums that the GM spends, but no waiting foe, and no vulnerability until it shows."""
    if viewer == GM:
        return
    story = g.state
    hidden = [foe for foe in (*story.foes, *story.wings) if not foe.revealed]
    for foe in hidden:
        foe.vulnerability = rng.choice(VULNERABILITIES)
    if not g.has_gm:
        return
    for foe in story.wings:
        foe.name = Words.builtin(f"Stranger {rng.randrange(1000)}")
        foe.faction = rng.choice(list(g.content.factions))
        foe.defence, foe.capacity = rng.randint(1, 8), rng.randint(2, 6)
        foe.powers = rng.sample(["Guard", "Stamina", "Fire Ward", "Inferno"], 2)
    for entry in story.ledger:
        if entry.foe in [foe.id for foe in story.wings]:
            entry.item, entry.name = rng.choice(["Stats", "Guard", *EXTRAS]), story.foe(entry.foe).name
        elif entry.item in EXTRAS and entry.foe in [foe.id for foe in hidden]:
            entry.item = rng.choice(EXTRAS)
