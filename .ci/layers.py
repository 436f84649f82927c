"""Checks that each folder of src/ includes only those above it, and that no two headers define one type's name."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = ["core", "io", "extract", "knowledge", "mine", "chance", "rank", "study", "server", "cli"]


def upward_includes(source: Path) -> Iterator[str]:
    for path in sorted(source.glob("*/*.[ch]pp")):
        for used in re.findall(r'^#include "(\w+)/', path.read_text(), re.MULTILINE):
            if LAYERS.index(used) > LAYERS.index(path.parent.name):
                yield f"{path}: {path.parent.name} may not use {used}"


def repeated_types(source: Path) -> Iterator[str]:
    """All share one namespace, and the linker would mix up their templates without a word."""
    homes: dict[str, Path] = {}
    for path in sorted(source.glob("*/*.hpp")):
        for name in re.findall(r"^(?:struct|class|enum|enum class) (\w+) (?::|\{)", path.read_text(), re.MULTILINE):
            if homes.setdefault(name, path) != path:
                yield f"{path}: {name} is also defined in {homes[name]}"


if __name__ == "__main__":
    root = Path(__file__).parents[1] / "src"
    sys.exit("\n".join([*upward_includes(root), *repeated_types(root)]) or None)
