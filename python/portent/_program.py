"""The `portent` command of a wheel, which keeps the program inside the package."""

import os
import sys
from pathlib import Path


def main() -> None:
    os.execv(Path(__file__).parent / "bin" / "portent", ["portent", *sys.argv[1:]])
