"""For the conformance suite: changes all of the maps that a viewer may not know."""

from rules.engine import GM, UserText
from rules.games.open_table.battle_map.geometry import cells
from rules.games.open_table.state.maps import Region


def scramble(g, viewer, rng):
    for stage in (g.state, *g.state.scenes):
        if not (board := stage.battle_map) or viewer == GM:
            continue
        fog = set() if viewer == board.keeper else set(cells.unpack(board.fog))

        def anew(stored, fog=fog):
            return cells.pack((cells.unpack(stored) - fog) | {c for c in sorted(fog) if rng.random() < 0.2})

        if fog:
            board.walls, board.doors = anew(board.walls), anew(board.doors)
            for region in board.regions:
                region.cells = anew(region.cells)
            board.regions.append(
                Region(UserText.builtin(f"secret {rng.random()}"), cells.pack([min(fog)]), True)
            )
        for sheet in g.state.sheets:
            token = board.tokens.get(sheet.id)
            if not token or sheet.keeper == viewer or not (sheet.hidden or (sheet.is_npc and not sheet.ally)):
                continue
            token.feet = rng.randrange(50)
            if sheet.hidden or fog.issuperset(cells.space(token).cells):
                token.size = 1
                token.cell = cells.name(rng.choice(cells.whole(board).cells if sheet.hidden else sorted(fog)))
