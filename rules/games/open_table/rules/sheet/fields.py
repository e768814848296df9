"""One field of a sheet: how its value is read, shown and hidden."""

from collections.abc import Iterable, Sequence

from rules.games.open_table.rules.sheet import field_names, values
from rules.games.open_table.state import Field
from rules.kit import HIDDEN, Option, Piece, Refusal, Text, UserText, closest, join, text

LONGEST_NAME = 60
LARGEST = 10**12 - 1
MOST_FIELDS = 100
MOST_CHARACTERS = 6000
VISIBILITIES = (
    Option("public", note="Everyone sees it"),
    Option("counted", note="Others see only how many, as in 3 hidden"),
    Option("private", note="Only its owner and a GM with no seat see it", aliases=("secret", "hidden")),
)


def figure(field: Field) -> str:
    if field.amount is None:
        return ""
    return f"{field.amount:{'+' if field.signed else ''}}" + ("" if field.most is None else f"/{field.most}")


def value_of(field: Field) -> Text:
    if field.amount is None:
        return join(field.items)
    if not field.items:
        return text("{}", figure(field))
    return text(
        "{}{}{}",
        figure(field),
        "" if field.items[0].startswith(tuple("%'’′\"”″")) else " ",
        join(field.items),
    )


def is_percentage(field: Field) -> bool:
    return field.amount is not None and bool(field.items) and field.items[0].startswith("%")


def coin_of(field: Field) -> str:
    """Its unit if that is a coin, or else its name if that is one."""
    return values.coin_in(field.items[0] if field.items else field.name)


def count_of(field: Field) -> int:
    return len(field.items) if field.amount is None else 1


def public_face(field: Field) -> Piece:
    return f"{count_of(field)} hidden" if field.visibility == "counted" else value_of(field)


def concealed(fields: list[Field]) -> list[Field]:
    for field in fields:  # Every view conceals each sheet, and most sheets have nothing to hide.
        if field.visibility != "public":
            break
    else:
        return fields
    return [
        field
        if field.visibility == "public"
        else Field(field.name, [UserText.builtin(HIDDEN)] * count_of(field), visibility="counted")
        for field in fields
        # A line of prose is all name, so it cannot be counted without being shown.
        if field.visibility == "public" or (field.visibility == "counted" and field.layout != "prose")
    ]


def named(fields: Iterable[Field], name: str) -> Field | None:
    return next((field for field in fields if field.name.casefold() == name.casefold()), None)


def alike(fields: Sequence[Field], name: str) -> list[Field]:
    """Those whose names mean the same as this one, as Hit Points and Current HP do for Hp."""
    wanted = field_names.usual(name)
    return [
        field
        for field in fields
        if field.layout != "prose"
        and wanted in (field_names.usual(field.name), field_names.untrimmed(field.name))
    ]


def near(fields: Sequence[Field], name: str) -> list[Option]:
    """The names that this one is short or a slip for."""
    names = (field.name for field in fields if field.layout != "prose")
    return closest(name, [Option(each) for each in names if not field_names.are_different(name, each)])[1]


def meant(fields: Sequence[Field], name: str) -> Field | None:
    """The field of that name, or the only one that the name is short or a slip for."""
    if exact := named(fields, name):
        return exact
    found = near(fields, name)
    return named(fields, found[0].value) if len(found) == 1 else None


def steps_to_search(fields: Sequence[Field]) -> int:
    """What a name that is not exact takes from the command's budget."""
    return len(fields) // 5


def check_size(fields: Sequence[Field]) -> None:
    if (
        len(fields) > MOST_FIELDS
        or sum(len(f.name) + sum(map(len, f.items)) for f in fields) > MOST_CHARACTERS
    ):
        raise Refusal(
            f"A sheet holds at most {MOST_FIELDS} fields and {MOST_CHARACTERS:,} characters. Remove some first."
        )
