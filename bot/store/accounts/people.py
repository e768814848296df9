"""People: the one place that holds accounts and names."""

import sqlite3
from collections.abc import Iterable
from weakref import WeakValueDictionary

import msgspec

from bot.store.file.database import Database
from bot.store.records import Person, PersonId, Preferences
from bot.workers import on_loop

PersonRow = tuple[int, str | None, str, str]
FORGOTTEN = "a former player"
BY_ACCOUNT = (
    "SELECT id, account, name, settings FROM people "
    "WHERE substr(account, -3) = substr(:account, -3) AND +account = :account"
)


def fetch_members(db: sqlite3.Connection, game_id: int) -> list[PersonRow]:
    """As one row, since each row gives the interpreter up, and a busy worker is slow to hand it back."""
    query = (
        "SELECT json_group_array(json_array(id, account, name, settings)) "
        "FROM members JOIN people ON id = person WHERE game = ?"
    )
    return msgspec.json.decode(db.execute(query, (game_id,)).fetchone()[0], type=list[PersonRow])


def as_row(person: Person) -> PersonRow:
    return person.id, person.account, person.name, msgspec.json.encode(person.preferences).decode()


def write_people(db: sqlite3.Connection, rows: Iterable[PersonRow]) -> None:
    db.executemany(
        "INSERT INTO people VALUES (?, ?, ?, ?) "
        "ON CONFLICT (id) DO UPDATE SET name = excluded.name, settings = excluded.settings "
        "WHERE people.account IS NOT NULL",
        rows,
    )


class People:
    """Keeps one object per person while any game in memory has them, so that every game sees a change."""

    def __init__(self, db: Database, last_id: PersonId) -> None:
        self._db = db
        self._last_id = last_id
        self._by_account: WeakValueDictionary[str, Person] = WeakValueDictionary()
        self._erased: set[PersonId] = set()

    def adopt(self, row: PersonRow) -> Person:
        number, account, name, settings = row
        if number in self._erased:  # The row may have been read before.
            account, name, settings = None, FORGOTTEN, "{}"
        if account and (known := self._by_account.get(account)) and known.id == number:
            return known
        person = Person(number, account, name, msgspec.json.decode(settings, type=Preferences), saved=True)
        if account:
            self._by_account[account] = person
        return person

    @on_loop
    async def find(self, account: str, name: str) -> Person:
        """A newcomer gets an id at once, but is stored only with something that they change."""
        person = self._by_account.get(account)
        if not person:
            row = await self._db.run(lambda db: db.execute(BY_ACCOUNT, {"account": account}).fetchone())
            person = self.adopt(row) if row and row[0] not in self._erased else self._by_account.get(account)
        if not person:
            self._last_id += 1
            person = self._by_account[account] = Person(self._last_id, account, name, Preferences())
        if name and person.name != name:
            person.name, person.saved = name, False
        return person

    @on_loop
    async def set_preferences(self, person: Person, preferences: Preferences) -> None:
        row = as_row(Person(person.id, person.account, person.name, preferences))
        await self._db.write(lambda db: write_people(db, [row]))
        person.preferences, person.saved = preferences, True

    async def games_of(self, person: Person) -> list[int]:
        query = "SELECT game FROM members WHERE person = ? ORDER BY game"
        return await self._db.run(lambda db: [game_id for (game_id,) in db.execute(query, (person.id,))])

    @on_loop
    async def erase(self, person: Person) -> bool:
        """Blanks their row, and records that the rest is to be erased. Says whether they had one."""

        def blank(db: sqlite3.Connection) -> bool:
            query = "UPDATE people SET account = NULL, name = ?, settings = '{}' WHERE id = ?"
            if found := db.execute(query, (FORGOTTEN, person.id)).rowcount:
                db.execute("INSERT OR IGNORE INTO erasures (person) VALUES (?)", (person.id,))
            return bool(found)

        stored = await self._db.erase(blank)
        self._erased.add(person.id)
        self._by_account.pop(person.account or "", None)
        person.account, person.name, person.preferences, person.saved = None, FORGOTTEN, Preferences(), stored
        return stored
