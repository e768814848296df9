"""Finds where a name is defined, and what is written about it, without importing anything."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
Reader = Callable[[str], str | None]  # A module's source, by its dotted name.
# A string, or a name that is no parameter's.
_WORD = re.compile(r"""'[^']*'|"[^"]*"|\b(?P<name>[A-Za-z_]\w*)\b(?![:=])(?P<rest>\.\w+)?""")
written = cache(ast.unparse)


def files_under(root: Path) -> Reader:
    def read(module: str) -> str | None:
        stem = root.joinpath(*module.split("."))
        found = [file for file in (stem.with_suffix(".py"), stem / "__init__.py") if file.exists()]
        return found[0].read_text("utf-8") if found else None

    return read


def name_of(node: ast.AST) -> str:
    """What a statement defines, or "". `self.x = 1` defines x."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name
    if isinstance(node, ast.Assign | ast.AnnAssign):
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        return target.attr if isinstance(target, ast.Attribute) else getattr(target, "id", "")
    return ""


class Module:
    def __init__(self, source: str) -> None:
        self.lines = source.splitlines()
        self.tree = ast.parse(source)
        self.defined = {name_of(node): node for node in self.tree.body}
        self.imported = {
            alias.asname or alias.name: (node.module or "", alias.name)
            for node in self.tree.body
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("rules")
            for alias in node.names
        }

    @property
    def offered(self) -> list[str]:
        listed = self.defined["__all__"]
        assert isinstance(listed, ast.Assign)
        return list(ast.literal_eval(listed.value))

    def _comments_above(self, node: ast.stmt, gap: int) -> str:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())]) - 1
        if gap and self.lines[first - 1].strip():
            return ""
        start = end = first - gap
        while self.lines[start - 1].lstrip().startswith("#"):
            start -= 1
        return " ".join(line.strip().removeprefix("# ") for line in self.lines[start:end])

    def heading(self, node: ast.stmt) -> str:
        """A comment that stands apart, above this statement."""
        return self._comments_above(node, gap=1)

    def words(self, node: ast.stmt) -> str:
        """Its docstring, else the comment beside or above it."""
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            return ast.get_docstring(node) or ""
        rest = self.lines[(node.end_lineno or 0) - 1].encode()[node.end_col_offset :].decode()
        return rest.strip().removeprefix("# ") or self._comments_above(node, gap=0)


_parsed = cache(Module)


@dataclass(frozen=True)
class Definition:
    module: Module
    node: ast.stmt


class Source:
    def __init__(self, read: Reader) -> None:
        self._read = cache(read)

    def module(self, name: str) -> Module | None:
        source = self._read(name)
        return None if source is None else _parsed(source)

    def find(self, module: Module, name: str) -> Definition | Module | None:
        """None for what comes from outside `rules`."""
        if name in module.defined:
            return Definition(module, module.defined[name])
        if name not in module.imported:
            return None
        home, original = module.imported[name]
        holder = self.module(home)
        inner = self.find(holder, original) if holder and holder is not module else None
        return inner or self.module(f"{home}.{original}")

    def spelt_out(self, module: Module, node: ast.AST, public: dict[ast.stmt, str]) -> str:
        """With each private alias or constant replaced by what it stands for, so that a change to it shows."""

        def spell(word: re.Match[str]) -> str:
            found = self.find(module, word["name"]) if word["name"] else None
            rest = word["rest"] or ""
            if isinstance(found, Module) and rest:
                found, rest = self.find(found, rest[1:]), ""
            if not isinstance(found, Definition):
                return word[0]
            if found.node in public:
                return public[found.node] + rest
            value = getattr(found.node, "value", None)
            if value is None or written(value).startswith("TypeVar("):
                return word[0]
            return self.spelt_out(found.module, value, public) + rest

        return _WORD.sub(spell, written(node))
