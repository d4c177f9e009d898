"""Fails if the files of a folder of Rust source import each other in a circle.

A name that a `mod.rs` re-exports counts as that of the file which defines it. Tests and comments are left out.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]


def without_tests_and_comments(source: str) -> str:
    return re.sub(r"//.*", "", source.split("#[cfg(test)]\nmod tests {")[0])


def expand(tree: str) -> Iterator[Module]:
    """The paths of a `use` tree such as `a::{b, c::{self, d}}`."""
    prefix, brace, rest = tree.partition("{")
    path = tuple(part for part in prefix.split(" as ")[0].strip().split("::") if part not in ("", "self"))
    if not brace:
        yield path
        return
    depth, start = 0, 0
    items = rest.rstrip()[:-1] + ","
    for index, letter in enumerate(items):
        depth += (letter == "{") - (letter == "}")
        if letter == "," and depth == 0:
            if item := items[start:index].strip():
                yield from (path + inner for inner in expand(item))
            start = index + 1


class Crate:
    def __init__(self, root: Path) -> None:
        self.sources: dict[Module, str] = {}
        for file in root.rglob("*.rs"):
            module = file.relative_to(root).with_suffix("").parts
            if "tests" not in module and module != ("main",):
                module = module[:-1] if module[-1] in ("mod", "lib") else module
                self.sources[module] = without_tests_and_comments(file.read_text(encoding="utf-8"))

    def imports(self, module: Module) -> Iterator[Module]:
        for tree in re.findall(r"\buse ([^;]+);", self.sources[module]):
            yield from (self.absolute(module, path) for path in expand(tree))

    def dependencies(self, module: Module) -> Iterator[Module]:
        """What a module uses, without what it only re-exports."""
        body = re.sub(r"\b(use [^;]+|mod \w+);", "", self.sources[module])
        yield from (path for path in self.imports(module) if path[-1:] == ("*",) and body.strip())
        words = set(re.findall(r"\w+", body))
        yield from (path for path in self.imports(module) if words.intersection(path[-1:]))
        for path in re.findall(r"(?<![\w:])\w+(?:::\w+)+", body):
            yield self.absolute(module, tuple(path.split("::")))

    def absolute(self, module: Module, path: Module) -> Module:
        if path[:1] == ("crate",):
            return path[1:]
        if path[:1] == ("super",):
            return self.absolute(module[:-1], path[1:]) if path[1:2] == ("super",) else module[:-1] + path[1:]
        return module + path if module + path[:1] in self.sources else ("extern", *path[-1:])

    def definer(self, path: Module) -> Module:
        """The module that defines what a path names."""
        module = next(path[:length] for length in range(len(path), -1, -1) if path[:length] in self.sources)
        name = path[len(module) : len(module) + 1]
        for exported in self.imports(module) if name else ():
            if exported[-1:] == name and exported != path:
                return self.definer(exported)
            if exported[-1:] == ("*",) and re.search(rf"\b{name[0]}\b", self.sources.get(exported[:-1], "")):
                return self.definer(exported[:-1] + name)
        return module

    def cycles(self) -> Iterator[list[str]]:
        # For each folder, what each of its files and subfolders needs of the others. Its own file is "mod".
        folders: dict[Module, dict[str, set[str]]] = {}
        for module in self.sources:
            for path in self.dependencies(module):
                target = self.definer(path)
                if target in (module, ()):
                    continue
                depth = next(
                    (i for i, (a, b) in enumerate(zip(module, target)) if a != b), min(len(module), len(target))
                )
                user, used = ((*side, "mod")[depth] for side in (module, target))
                folders.setdefault(module[:depth], {}).setdefault(user, set()).add(used)
        for folder, graph in folders.items():
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as error:
                yield ["::".join((*folder, name)) for name in reversed(error.args[1])]


def main() -> None:
    roots = [Path("src"), Path("python/src"), *Path("crates").glob("*/src")]
    found = [f"{root}: {' -> '.join(cycle)}" for root in roots for cycle in Crate(root).cycles()]
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
