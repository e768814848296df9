"""Who wrote a post. A member is known by their number on the forum, so a name that changes hands gains nothing."""

from bot.frontends.forum.playing.thread import Arrival
from bot.frontends.typed import person_named
from bot.protocol import Account
from bot.render.escape import one_line
from bot.store.forum import ForumLedger
from bot.store.records import Person, PersonId


class Authors:
    def __init__(self, by_number: dict[str, PersonId], accounts: dict[PersonId, Account]) -> None:
        self._by_number = {number: person for number, person in by_number.items() if person in accounts}
        self._accounts = accounts
        self._met: dict[str, Person] = {}

    @classmethod
    async def load(cls, ledger: ForumLedger, by_number: dict[str, PersonId]) -> "Authors":
        found = await ledger.accounts(list(by_number.values()))
        return cls(by_number, {person: Account(*account) for person, account in found.items()})

    def account_of(self, arrival: Arrival) -> Account:
        number, named = arrival.post.account, person_named(one_line(arrival.post.author).strip())
        if known := self._accounts.get(self._by_number.get(number, 0)):
            is_namesake = known.address.startswith(f"{named.address}\n")
            return known if is_namesake else Account(known.address, named.name)
        holders = [
            each
            for each in self._accounts.values()
            if each.address == named.address or each.name.casefold() == named.name.casefold()
        ]
        if not holders:
            return named
        if not (number or arrival.is_guest):  # The text form, or a page that shows no numbers.
            return Account(holders[0].address, named.name)
        # No name holds a line break, so this account is nobody else's.
        return Account(
            f"{named.address}\n{number}", f"{named.name} ({f'member {number}' if number else 'guest'})"
        )

    def note(self, arrival: Arrival, account: Account, person: Person) -> None:
        if number := arrival.post.account:
            self._by_number[number], self._accounts[person.id] = person.id, account
            self._met[number] = person

    def to_keep(self) -> dict[str, PersonId]:
        """Without those who never joined a game, or who asked to be forgotten."""
        gone = [number for number, person in self._met.items() if not (person.saved and person.account)]
        return {number: person for number, person in self._by_number.items() if number not in gone}
