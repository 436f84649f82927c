"""Precision, recall and F1 of `portent extract` on model-labelled texts that the tagger never saw.

    extract_accuracy.py [--part dev] [--style upper] [--misses]

The labels point at rows of the news in PORTENT_DATA; the scorer and its notation are in the gold folder beside it.
"""

import argparse
import csv
import functools
import gzip
import os
import runpy
import string
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).parents[1]
TEXT_COLUMNS = {"reuters": "headline", "facebook": "link_name", "wikipedia": "text"}
STYLES: dict[str, Callable[[str], str]] = {"written": str, "title": string.capwords, "upper": str.upper}


@functools.cache
def texts_of(path: Path, column: str) -> list[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="") as file:
        return [row[column] for row in csv.DictReader(file)]


def labelled(data: Path, part: str) -> dict[str, list[tuple[str, str]]]:
    by_source = defaultdict(list)
    with open(ROOT / "bench/extract_labels.csv", encoding="utf-8") as file:
        for row in (row for row in csv.DictReader(file) if row["part"] == part):
            source = row["file"].split("-")[0]
            text = texts_of(data / "news" / row["file"], TEXT_COLUMNS[source])[int(row["row"])]
            by_source[source].append((text, row["events"]))
    return by_source | {"reuters+facebook": by_source["reuters"] + by_source["facebook"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=("test", "dev"), default="test")
    parser.add_argument("--style", choices=STYLES, default="written")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    if "PORTENT_DATA" not in os.environ:
        print("skipped: PORTENT_DATA is not set", file=sys.stderr)
        return
    data = Path(os.environ["PORTENT_DATA"])
    score = runpy.run_path(str(data.parent / "gold/score_events.py"))["score"]
    with tempfile.TemporaryDirectory() as folder:
        gold, events = f"{folder}/gold.csv", f"{folder}/events.csv"
        for source, rows in labelled(data, options.part).items():
            with open(gold, "w", encoding="utf-8", newline="") as file:
                posts = [("2012-01-01", STYLES[options.style](text), labels) for text, labels in rows]
                csv.writer(file).writerows([("time", "text", "events"), *posts])
            subprocess.run([ROOT / "build/portent", "extract", gold, "-o", events], check=True, capture_output=True)
            precision, recall, f1 = score(gold, events, options.misses)
            print(f"{source:17} {len(rows):4} texts  precision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}")


if __name__ == "__main__":
    main()
