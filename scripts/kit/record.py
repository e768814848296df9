"""Holds the kit to what it has promised, and records what it adds: scripts/dev scripts.kit.record

An addition needs a higher `rules.kit.VERSION`, or `--unreleased` if no release has had this version yet.
"""

import argparse
import ast
import sys
from collections.abc import Iterable, Iterator

from scripts.kit.source import ROOT
from scripts.kit.surface import Entry, read_kit

RECORD = ROOT / "tests" / "rules" / "kit" / "promised.txt"
Promises = dict[str, tuple[str, str]]  # The kind and signature of each name.
# Games override these classes' methods, and so would not take a new parameter.
_SUBCLASSED = ("Ruleset.", "Step.", "Ask.", "Drawable.", "questions.")
_UNIONS_THAT_MAY_GROW = ("Shape", "Piece")


def promises(entries: Iterable[Entry]) -> Promises:
    return {each.name: (each.kind, each.signature) for entry in entries for each in entry.walk()}


def recorded() -> Promises:
    rows = (line.split("\t") for line in RECORD.read_text("utf-8").splitlines())
    return {name: (kind, "".join(rest)) for name, kind, *rest in rows}


def version_of(kit: Promises) -> int:
    return int(kit.get("VERSION", ("", "0"))[1].strip(" ="))


def _parameters(signature: str) -> tuple[dict[str, tuple[object, str, str]], str]:
    """Each one's place, type and default; and the result's type."""
    function = ast.parse(f"def f{signature}: ...").body[0]
    assert isinstance(function, ast.FunctionDef)
    args = function.args
    placed = [*args.posonlyargs, *args.args]
    defaults = [None] * (len(placed) - len(args.defaults)) + args.defaults
    rows: list[tuple[ast.arg, object, ast.expr | None]] = [
        (arg, (at, arg in args.posonlyargs), defaults[at]) for at, arg in enumerate(placed)
    ]
    rows += [
        (arg, "keyword", default) for arg, default in zip(args.kwonlyargs, args.kw_defaults, strict=True)
    ]
    rows += [(arg, (mark, len(placed)), ast.Constant(...)) for arg, mark in [(args.vararg, "*")] if arg]
    rows += [(arg, "**", ast.Constant(...)) for arg in [args.kwarg] if arg]
    found = {arg.arg: (place, _written(arg.annotation), _written(default)) for arg, place, default in rows}
    return found, _written(function.returns)


def _written(node: ast.expr | None) -> str:
    return ast.unparse(node) if node else ""


def _only_adds(name: str, old: tuple[str, str], new: tuple[str, str]) -> bool:
    if name in _UNIONS_THAT_MAY_GROW:
        return set(old[1].strip(" =").split(" | ")) <= set(new[1].strip(" =").split(" | "))
    if (old[0], new[0]) == ("abstract def", "def"):
        return old[1] == new[1]
    if old[0] != new[0] or old[0] not in ("def", "classmethod") or name.startswith(_SUBCLASSED):
        return False
    (before, returned), (after, returns) = _parameters(old[1]), _parameters(new[1])
    kept = all(after.get(param) == facts for param, facts in before.items())
    return kept and returned == returns and all(after[param][2] for param in after.keys() - before.keys())


def _must_be_given(name: str, kind: str, signature: str) -> bool:
    return kind == "abstract def" or (
        name.startswith(_SUBCLASSED) and kind == "field" and "=" not in signature
    )


def breaks(old: Promises, new: Promises) -> Iterator[str]:
    """What a game that was written against `old` could trip over."""
    for name, was in old.items():
        if name not in new:
            yield f"{name} is gone"
        elif name != "VERSION" and new[name] != was and not _only_adds(name, was, new[name]):
            yield f"{name} was `{' '.join(was)}`, and is now `{' '.join(new[name])}`"
    for name, now in new.items():
        if name not in old and name.rpartition(".")[0] in old and _must_be_given(name, *now):
            yield f"{name} is new, and every game would have to give it"
    if version_of(new) < version_of(old):
        yield "VERSION has gone down"


def additions(old: Promises, new: Promises) -> list[str]:
    return [name for name in new if name != "VERSION" and new[name] != old.get(name)]


def objections(old: Promises, new: Promises, *, unreleased: bool = False) -> list[str]:
    if broken := list(breaks(old, new)):
        return [f"{each}. Put it back: games rely on it." for each in broken]
    if (added := additions(old, new)) and version_of(new) == version_of(old) and not unreleased:
        return [
            f"The kit has gained {', '.join(added)}. Raise rules.kit.VERSION, or mark it as not promised."
        ]
    return []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unreleased", action="store_true", help="add to the version that is on record")
    unreleased = parser.parse_args().unreleased
    now = promises(read_kit())
    if RECORD.exists() and (wrong := objections(recorded(), now, unreleased=unreleased)):
        sys.exit("\n".join(wrong))
    lines = ["\t".join([name, *now[name]]).rstrip() for name in sorted(now)]
    RECORD.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
