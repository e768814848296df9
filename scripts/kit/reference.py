"""Fills in the listings of docs/kit.md from the kit's source: scripts/dev scripts.kit.reference

A listing stands between `<!-- kit: NAME NAME -->` and `<!-- end -->`. A module's name stands for all that it offers.
"""

import re
from collections import Counter
from collections.abc import Iterator

from scripts.kit.source import ROOT
from scripts.kit.surface import Entry, read_kit

PAGE = ROOT / "docs" / "kit.md"
_LISTING = re.compile(r"(<!-- kit: ([^>]+) -->\n).*?(<!-- end -->)", re.S)
_TERM = re.compile(r"^(\w+): +", re.M)
# What a reader is spared, or better knows by another name.
_PLAINER = {
    r"\[(S, C|Any, Any|Any)\]": "",
    r"\b(g): Game\b|\b(t): MoveContext\b": r"\1\2",
    r" -> None$": "",
    r"form: LiteralString": "form",
    r"\*\*meaning: Unpack\[Meaning\]": "**meaning",
    r"\bRunnable\b": "Step",
    r"\bAskable\b": "Ask",
    r"\b(Quoted \| Faces \| Moment \| Who)( \| Showable)?": "...",
    r"Annotated\[str, Meta\(pattern=[^)]*\)\]": "str",
    r"field\(default_factory=list[^)]*\)": "[]",
    r"field\(default_factory=dict[^)]*\)": "{}",
    r"ClassVar\[(\w+)\]": r"\1",
}
_PLAIN_BASES = re.compile(r"Struct|ABC|TypedDict|Protocol.*|Generic.*")


def _code(name: str, signature: str) -> str:
    for pattern, plainer in _PLAINER.items():
        signature = re.sub(pattern, plainer, signature)
    return f"`{name}{signature}`"


def _paragraphs(words: str) -> Iterator[str]:
    """Each on one line. Rows such as "label: what it is" become items of a list."""
    for paragraph in filter(None, words.split("\n\n")):
        if _TERM.match(paragraph):
            _, *parts = _TERM.split(paragraph)
            for term, meaning in zip(parts[::2], parts[1::2], strict=True):
                yield f"- `{term}`: {meaning[0].upper()}{' '.join(meaning.split())[1:]}"
        else:
            yield " ".join(paragraph.split())


def _member(entry: Entry, name: str) -> str:
    is_unset = entry.kind == "field" and "=" not in entry.signature and entry.name.startswith("Ruleset.")
    required = ["**Required.**"] if is_unset or entry.kind == "abstract def" else []
    return " ".join(["-", _code(name, entry.signature), *required, *_paragraphs(entry.words)])


def _class(entry: Entry, name: str) -> Iterator[str]:
    bases = [base.partition("[")[0] for base in re.findall(r"\w+(?:\[.*?\])?", entry.signature)]
    notes = [f"extends `{base}`" for base in bases if not _PLAIN_BASES.fullmatch(base) and "Enum" not in base]
    notes += [] if entry.importable else ["no need to import it"]
    members = {member.name.rpartition(".")[2]: member for member in entry.members}
    made = members.pop("__init__", None)
    call = made.signature.replace("=...", "").replace("() -> None", "") if made else ""
    yield from ("", f"**{_code(name, call)}**" + (f" ({', '.join(notes)})" if notes else ""), "")
    paragraphs = list(_paragraphs(entry.words))
    terms = dict(each[3:].split("`: ", 1) for each in paragraphs if each.startswith("- "))
    for paragraph in (each for each in paragraphs if not each.startswith("- ")):
        yield from (paragraph, "")
    bare = []  # Fields that explain themselves share a line.
    for own, member in members.items():
        member.words = member.words or terms.get(own, "")
        if not member.words and member.kind in ("field", "value", "attribute") and entry.name != "Ruleset":
            bare.append(_code(own, member.signature))
    yield from [f"- {', '.join(bare)}"] if bare else []
    for own, member in members.items():
        if member.heading:
            yield from ("", f"*{member.heading}*", "")
        if _code(own, member.signature) not in bare:
            yield _member(member, member.name if member.kind == "classmethod" else own)
    if kept_back := [f"`{each}`" for each in entry.not_promised if each != "__init__"]:
        yield f"- *Not promised:* {', '.join(kept_back)}"
    yield ""


def _listed(entry: Entry) -> Iterator[str]:
    if entry.kind == "module":
        yield from ("", f"### `{entry.name}`", "")
        for paragraph in _paragraphs(entry.words):
            yield from (paragraph, "")
    elif entry.kind == "class":
        yield from _class(entry, entry.name)
    else:
        yield from ("", f"**{_code(entry.name, entry.signature)}**", "")
        for paragraph in _paragraphs(entry.words):
            yield from [paragraph] if paragraph.startswith("- ") else (paragraph, "")


def render(page: str, kit: list[Entry]) -> str:
    placed: Counter[str] = Counter()

    def fill(found: re.Match[str]) -> str:
        lines: list[str] = []
        for name in found[2].split():
            entries = [entry for entry in kit if name in (entry.name, entry.name.partition(".")[0])]
            if not entries:
                raise LookupError(f"{PAGE.name} lists {name}, which the kit does not offer.")
            placed.update(entry.name for entry in entries)
            for entry in sorted(entries, key=lambda entry: (entry.kind != "module", entry.kind == "class")):
                lines += _listed(entry)
        return found[1] + re.sub(r"\n{3,}", "\n\n", "\n" + "\n".join(lines).strip() + "\n\n") + found[3]

    filled = _LISTING.sub(fill, page)
    if wrong := [entry.name for entry in kit if placed[entry.name] != 1]:
        raise LookupError(f"Name each of these in one `<!-- kit: -->` of {PAGE.name}: {', '.join(wrong)}.")
    return filled


if __name__ == "__main__":
    PAGE.write_text(render(PAGE.read_text("utf-8"), read_kit()), "utf-8")
