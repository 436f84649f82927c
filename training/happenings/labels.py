"""Turns the labels, which name posts without quoting them, into what a network is told of each case."""

import csv
import shutil
import subprocess
import zlib
from collections import defaultdict
from pathlib import Path

import compose
import pyarrow.parquet
from cue_net import Case

LABELS = {"reports": "reports.csv", "reader": "reports.csv", "pairs": "pairs.csv"}
OUTCOMES = {"neither": 0, "report": 1, "follow-up": 2, "different": 0, "same": 1}


def post_name(day: str, text: str) -> str:
    """Names a post without quoting it."""
    return f"{day}/{zlib.crc32(' '.join(text.split()).encode()):08x}"


def rows_by_name(study: Path, wanted: set[str]) -> dict[str, int]:
    posts = pyarrow.parquet.read_table(study / "posts.parquet", columns=["time", "text"])
    days = posts["time"].cast("timestamp[s]").cast("date32").cast("string").to_pylist()
    names = map(post_name, days, posts["text"].to_pylist())
    return {name: row for row, name in enumerate(names) if name in wanted}


def cases_in(study: Path, program: Path, network: str, labels: list[dict[str, str]]) -> list[Case]:
    rows = rows_by_name(study, {name for label in labels for name in label["posts"].split()})
    found = [label for label in labels if all(name in rows for name in label["posts"].split())]
    lines = ["\t".join([label["event"], *(str(rows[name]) for name in label["posts"].split())]) for label in found]
    done = subprocess.run(
        [program, study, network], input="\n".join(lines) + "\n", text=True, capture_output=True, check=True
    )
    return [
        Case(label["event"], [int(cue) for cue in cues.split()], OUTCOMES[label["label"]])
        for label, cues in zip(found, done.stdout.splitlines(), strict=True)
        if cues
    ]


def labelled_cases(network: str, build: Path, studies: Path) -> list[Case]:
    by_archive = defaultdict(list)
    with (Path(__file__).parent / LABELS[network]).open(newline="") as file:
        for label in csv.DictReader(file):
            by_archive[label["archive"]].append(label)
    program = build / "describe_cases"
    return [
        case for archive, labels in by_archive.items() for case in cases_in(studies / archive, program, network, labels)
    ]


def composed_cases(network: str, build: Path, studies: Path) -> list[Case]:
    day, composed = "2020-06-01", sorted(set(compose.cases()))
    with (studies / "composed.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("time", "text"), *((day, text) for _, text, _ in composed)])
    shutil.rmtree(studies / "composed", ignore_errors=True)
    subprocess.run([build / "portent", "run", file.name, "-o", studies / "composed"], capture_output=True, check=True)
    labels = [{"event": event, "posts": post_name(day, text), "label": label} for event, text, label in composed]
    return cases_in(studies / "composed", build / "describe_cases", network, labels)
