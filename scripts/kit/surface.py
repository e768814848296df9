"""Every name that the kit promises, with its signature and its description.

A class keeps members out of the promise with a last paragraph in its docstring: "Not promised: `a`, `b`."
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from scripts.kit.source import ROOT, Definition, Module, Reader, Source, files_under, name_of, written

KIT = "rules.kit"
# Types that a game is handed or gives, though it has no need to import them.
UNLISTED = {
    "rules.engine.model.position": ("Ending", "Question"),
    "rules.engine.model.move_context": ("Drawable",),
    "rules.engine.model.story": ("Beat", "Lines"),
    "rules.engine.names": ("Fit",),
}
_NOT_PROMISED = "Not promised:"
_PUBLIC_DUNDERS = ("__init__", "__contains__", "__str__")
_RECORDS = ("Struct", "Saved", "Lines")  # Bases whose fields make the constructor.


@dataclass
class Entry:
    name: str  # From `rules.kit` down, such as "zones.Zone.cards".
    kind: str  # module, class, def, abstract def, classmethod, property, field or value.
    signature: str
    words: str = ""
    heading: str = ""
    members: list["Entry"] = field(default_factory=list)
    not_promised: list[str] = field(default_factory=list)
    importable: bool = True

    def walk(self) -> Iterator["Entry"]:
        yield self
        for member in self.members:
            yield from member.walk()


def read_kit(read: Reader | None = None) -> list[Entry]:
    return _Surface(Source(read or files_under(ROOT))).entries()


class _Surface:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.found = dict(self._offered(self._module(KIT), ""))
        self.unlisted = {
            name: found
            for home, names in UNLISTED.items()
            for name in names
            if (found := source.find(self._module(home), name))
        }
        self.public = {
            found.node: name.rpartition(".")[2]
            for name, found in (self.found | self.unlisted).items()
            if isinstance(found, Definition)
        }

    def _module(self, name: str) -> Module:
        if module := self.source.module(name):
            return module
        raise LookupError(f"There is no module {name}.")

    def _offered(self, module: Module, prefix: str) -> Iterator[tuple[str, Definition | Module]]:
        for name in module.offered:
            if found := self.source.find(module, name):
                yield prefix + name, found
            if isinstance(found, Module):
                yield from self._offered(found, f"{prefix}{name}.")

    def entries(self) -> list[Entry]:
        made = []
        for name, found in (self.found | self.unlisted).items():
            if isinstance(found, Module):
                made.append(Entry(name, "module", "", ast.get_docstring(found.tree) or ""))
            else:
                made.append(self._entry(name, found.module, found.node))
                made[-1].importable = name in self.found
        return made

    def _text(self, module: Module, node: ast.AST) -> str:
        return self.source.spelt_out(module, node, self.public)

    def _entry(self, name: str, module: Module, node: ast.stmt) -> Entry:
        if isinstance(node, ast.ClassDef):
            return self._class(name, module, node)
        if isinstance(node, ast.FunctionDef):
            kind, signature = self._function(module, node)
        else:
            assert isinstance(node, ast.Assign | ast.AnnAssign)
            kind, signature = "value", f" = {self._text(module, node.value)}" if node.value else ""
            if isinstance(node, ast.AnnAssign):
                kind, signature = "field", f": {self._text(module, node.annotation)}{signature}"
        return Entry(name, kind, signature, module.words(node), module.heading(node))

    def _function(self, module: Module, node: ast.FunctionDef) -> tuple[str, str]:
        marks = " ".join(map(written, node.decorator_list))
        returns = self._text(module, node.returns) if node.returns else "None"
        if "property" in marks:
            return "property", f": {returns}"
        params = re.sub(r"^(self|cls)\b(, )?", "", self._text(module, node.args))
        kind = "abstract def" if "abstract" in marks else "classmethod" if "classmethod" in marks else "def"
        return kind, f"({params}) -> {returns}"

    def _class(self, name: str, module: Module, node: ast.ClassDef) -> Entry:
        words, _, kept_back = module.words(node).partition(_NOT_PROMISED)
        bases = [self._text(module, base) for base in node.bases]
        entry = Entry(name, "class", f"({', '.join(bases)})", words.strip())
        entry.not_promised = re.findall(r"`(\w+)`", kept_back)
        members: dict[str, Entry] = {}
        for each in node.body:
            own = name_of(each)
            is_setter = any(".setter" in written(mark) for mark in getattr(each, "decorator_list", ()))
            if is_setter:
                members[own].kind = "field"
            elif own in _PUBLIC_DUNDERS or (own and not own.startswith("_")):
                members[own] = self._entry(f"{name}.{own}", module, each)
            if own == "__init__" and isinstance(each, ast.FunctionDef):
                members |= {
                    attr: made for attr, made in _attributes(name, module, each) if attr not in members
                }
        if unknown := set(entry.not_promised) - {"__init__", *members}:
            raise LookupError(f"{name} has no {', '.join(sorted(unknown))}: mend its docstring.")
        members = {own: member for own, member in members.items() if own not in entry.not_promised}
        is_record = any(base in _RECORDS for base in bases) or any(
            "dataclass" in written(mark) for mark in node.decorator_list
        )
        if is_record and "__init__" not in entry.not_promised:
            members["__init__"] = Entry(f"{name}.__init__", "def", _constructor(node, members))
        entry.members = list(members.values())
        return entry


def _attributes(owner: str, module: Module, init: ast.FunctionDef) -> Iterator[tuple[str, Entry]]:
    """What a constructor sets on `self`."""
    for statement in init.body:
        if not isinstance(statement, ast.Assign | ast.AnnAssign):
            continue
        target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
        for each in target.elts if isinstance(target, ast.Tuple) else [target]:
            if isinstance(each, ast.Attribute) and not each.attr.startswith("_"):
                yield each.attr, Entry(f"{owner}.{each.attr}", "attribute", "", module.words(statement))


def _constructor(node: ast.ClassDef, members: dict[str, Entry]) -> str:
    """The order of the fields. Their types and defaults are held by their own entries."""
    params: list[str] = []
    for each in node.body:
        if not isinstance(each, ast.AnnAssign) or "ClassVar" in written(each.annotation):
            continue
        if name_of(each) in members:
            params.append(name_of(each) + ("=..." if each.value else ""))
        elif "*" not in params:  # `KW_ONLY`, or a field that is not promised, and so has no fixed place.
            params.append("*")
    return f"({', '.join(params).removesuffix('*').removesuffix(', ')}) -> None"
