"""An open table with many sheets, for the size and time of one small change."""

SHEETS, FIELDS = 50, 40
CHANGE = "ann: /table sheet set change:Hp -1"


def setup_lines(sheets):
    """Half of the fields are numbers, and half are text."""
    yield from ("gm: /game new ruleset:table", "ann: /game join", "gm: /game start")
    yield "ann: /table sheet paste text:Hp: 9999"
    for number in range(sheets):
        values = (number * at % 97 if at % 2 else f"notes of {number} on {at}" for at in range(FIELDS))
        fields = "\\n".join(f"Skill {at}: {value}" for at, value in enumerate(values))
        yield f"gm: /table npc add name:Guard no{number} sheet:{fields}"


async def bytes_stored(room):
    [(size,)] = await room.store.db.execute_fetchall("""
        SELECT (SELECT sum(length(body) + coalesce(length(state), 0)) FROM entries)
             + (SELECT sum(length(text)) FROM words) + (SELECT sum(length(body)) FROM posts)""")
    return size
