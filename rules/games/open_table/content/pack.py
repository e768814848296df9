"""A table's own decks and random tables, as a CSV file."""

from msgspec import field

from rules.kit import Saved, packs

COLUMNS = ("kind", "name", "entry", "count", "text")
LONGEST_NAME = 40
LONGEST_CARD = 80
LONGEST_TEXT = 500
MOST_CARDS = 500
MOST_DECKS = 10
MOST_TABLES = 50


class Entry(Saved, omit_defaults=True):
    name: str
    count: int = 1
    text: str = ""


class Pack(Saved):
    decks: dict[str, list[Entry]] = field(default_factory=dict)
    tables: dict[str, list[Entry]] = field(default_factory=dict)

    def card_text(self, deck: str, card: str) -> str:
        return next((entry.text for entry in self.decks.get(deck, ()) if entry.name == card), "")


SAMPLE = Pack(
    decks={"Roles": [Entry("Werewolf", 1, "Each night, name a victim."), Entry("Villager", 3)]},
    tables={
        "Weather": [Entry("Clear", 3), Entry("Rain", 2), Entry("Storm", 1, "Travel takes twice as long.")]
    },
)


def read(data: bytes, *, judge: bool = True) -> Pack:
    pack = Pack()
    for row in packs.read_rows(data, COLUMNS, COLUMNS[:3], judge=judge):
        kind = row.word("kind", ("deck", "table"))
        lists, most = (pack.decks, MOST_DECKS) if kind == "deck" else (pack.tables, MOST_TABLES)
        typed = row.text("name", required=True, longest=LONGEST_NAME)
        name = next((known for known in lists if known.casefold() == typed.casefold()), typed)
        entry = Entry(
            row.text("entry", required=True, longest=LONGEST_CARD if kind == "deck" else LONGEST_TEXT),
            row.whole("count", 1, MOST_CARDS, default=1),
            row.text("text", longest=LONGEST_TEXT),
        )
        entries = lists.setdefault(name, [])
        entries.append(entry)
        if kind == "deck":
            alike = all(old.text == entry.text for old in entries if old.name == entry.name)
            row.check(alike, "text", "an earlier card of this name has another text. Rename one.")
        row.check(len(lists) <= most, "name", f"a pack holds at most {most} {kind}s.")
        if kind == "deck":
            size = sum(card.count for card in entries)
            row.check(size <= MOST_CARDS, "count", f"a deck holds at most {MOST_CARDS} cards.")
    return pack


def write(pack: Pack) -> bytes:
    pack = pack if pack.decks or pack.tables else SAMPLE
    rows = [
        {"kind": kind, "name": name, "entry": entry.name, "count": entry.count, "text": entry.text}
        for kind, lists in (("deck", pack.decks), ("table", pack.tables))
        for name, entries in lists.items()
        for entry in entries
    ]
    return packs.write_rows(COLUMNS, rows)
