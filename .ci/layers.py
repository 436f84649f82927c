"""Checks that each folder of src/ includes only those above it."""

import re
import sys
from pathlib import Path

LAYERS = ["core", "io", "extract", "knowledge", "mine", "chance", "rank", "study", "server", "cli"]


def faults(source: Path) -> list[str]:
    return [
        f"{path}: {path.parent.name} may not use {used}"
        for path in sorted(source.glob("*/*.[ch]pp"))
        for used in re.findall(r'^#include "(\w+)/', path.read_text(), re.MULTILINE)
        if LAYERS.index(used) > LAYERS.index(path.parent.name)
    ]


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(__file__).parents[1] / "src")) or None)
