"""Tokens and features, from the library's own tokeniser."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

PROGRAM = Path(__file__).parents[2] / "build" / "describe_posts"


@dataclass(slots=True)
class Described:
    text: str
    words: list[str]
    features: np.ndarray  # A row a word: hash, suffix, ending, shape.


def describe(texts: list[str]) -> list[Described]:
    lines = "".join(text.replace("\n", " ") + "\n" for text in texts)
    output = subprocess.run([PROGRAM], input=lines.encode(), capture_output=True, check=True).stdout.decode()
    fields = (line.split("\t") for line in output.split("\n")[:-1])
    return [Described(t, w.split(), np.array(f.split(), dtype=np.int64).reshape(-1, 4)) for t, w, f in fields]
