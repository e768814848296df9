import random

from bot.store.blobs import snapshots
from bot.store.blobs.snapshots import Snapshot
from tests.support import large_table


async def test_one_field_of_a_large_table_stores_under_a_kilobyte_and_loads_the_same(room):
    await room.ok(*large_table.setup_lines(large_table.SHEETS))
    before = await large_table.bytes_stored(room)
    await room.ok(large_table.CHANGE)
    assert await large_table.bytes_stored(room) - before < 1000
    await room.refused("ann: /do set Hp -1; nonsense")
    await room.ok(large_table.CHANGE)
    in_memory = (await room.game()).current.position
    await room.restart()
    assert (await room.game()).current.position == in_memory
    _, own, *others = in_memory.state.sheets
    assert own.fields[0].amount == 9997
    assert [len(sheet.fields) for sheet in others] == [large_table.FIELDS] * large_table.SHEETS


async def test_every_state_of_a_long_branching_history_comes_back(town):
    luck, made = random.Random(1), [Snapshot()]

    def write(db):
        db.execute("DELETE FROM entries")
        state = bytearray(luck.randbytes(40_000))  # Past the window of the deflate that schema 1 used.
        for number in range(1, 300):
            parent = made[-1] if luck.random() < 0.98 else luck.choice(made)
            state[luck.randrange(len(state))] ^= 1
            made.append(parent.followed_by(number, bytes(state)))
            db.execute(
                "INSERT INTO entries VALUES (1, ?, ?, '', ?)", (number, *snapshots.pack(made[-1], parent))
            )
        return [snapshots.fetch(db, 1, snapshot.number).unpack() for snapshot in made[1:]]

    assert await town.store.db.write(write) == made[1:]
    assert 1 < sum(not snapshot.depth for snapshot in made[1:]) < 10
