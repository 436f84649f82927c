"""Checks the shape of src/: no folder includes one below it, no modules include each other in a cycle, and no two
headers define one type's name. A module is a header with the source file of the same name."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = (
    "core files tables ingest collect extract ontology kb_import meaning happenings mine chance rank store query learn "
    "pipeline explorer server cli"
).split()


def module_of(path: Path) -> str:
    return f"{path.parent.name}/{path.stem}"


def includes(source: Path) -> Iterator[tuple[Path, Path]]:
    for path in sorted(source.rglob("*.[ch]pp")):
        for used in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE):
            yield path, Path(used)


def unknown_folders(source: Path) -> Iterator[str]:
    for folder in sorted({path.parent for path in source.rglob("*.[ch]pp")}):
        if str(folder.relative_to(source)) not in LAYERS:
            yield f"{folder}: give this folder its place in LAYERS, and in docs/architecture.md"


def upward_includes(source: Path) -> Iterator[str]:
    for path, used in includes(source):
        if path.parent.name in LAYERS and used.parent.name not in LAYERS[: LAYERS.index(path.parent.name) + 1]:
            yield f"{path}: {path.parent.name} may not use {used}"


def cycles(source: Path) -> Iterator[str]:
    """At most one for each folder."""
    for layer in LAYERS:
        graph: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
        for path, used in includes(source / layer):
            if used.parent.name == layer and used.stem != path.stem:
                graph.add(module_of(path), module_of(used))
        try:
            graph.prepare()
        except graphlib.CycleError as error:
            yield f"a cycle of includes: {' -> '.join(reversed(error.args[1]))}"


def repeated_types(source: Path) -> Iterator[str]:
    """All share one namespace, and the linker would mix up their templates without a word."""
    homes: dict[str, Path] = {}
    for path in sorted(source.glob("*/*.hpp")):
        for name in re.findall(r"^(?:struct|class|enum|enum class) (\w+) (?::|\{)", path.read_text(), re.MULTILINE):
            if homes.setdefault(name, path) != path:
                yield f"{path}: {name} is also defined in {homes[name]}"


if __name__ == "__main__":
    root = Path(__file__).parents[1] / "src"
    checks = [unknown_folders, upward_includes, cycles, repeated_types]
    sys.exit("\n".join(fault for check in checks for fault in check(root)) or None)
