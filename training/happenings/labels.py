"""Turns the labels, which name posts without quoting them, into what a network is told of each case."""

import csv
import random
import shutil
import subprocess
import zlib
from collections import defaultdict
from pathlib import Path

import compose
import pyarrow.parquet
from cue_net import Case
from rewording import reword

Label = dict[str, str]

OUTCOMES = {"neither": 0, "report": 1, "follow-up": 2, "different": 0, "same": 1, "wrong": 0, "new": 1, "old": 2}
TAUGHT_EVENTS = {"times": 1200, "reuters": 1200, "facebook": 800, "google": 800, "wikipedia": 300}


def post_name(day: str, text: str) -> str:
    """Names a post without quoting it."""
    return f"{day}/{zlib.crc32(' '.join(text.split()).encode()):08x}"


def posts_by_name(study: Path, wanted: set[str]) -> dict[str, tuple[int, str]]:
    """The row and the text of each."""
    posts = pyarrow.parquet.read_table(study / "posts.parquet", columns=["time", "text"])
    days = posts["time"].cast("timestamp[s]").cast("date32").cast("string").to_pylist()
    texts = posts["text"].to_pylist()
    return {name: (row, texts[row]) for row, name in enumerate(map(post_name, days, texts)) if name in wanted}


def cases_in(study: Path, build: Path, network: str, labels: list[Label]) -> list[Case]:
    posts = posts_by_name(study, {name for label in labels for name in label["posts"].split()})
    asked = []
    for label in labels:
        names = label["posts"].split()
        if all(name in posts for name in names):
            event, outcome = label["event"], label["label"]
            if network in ("reports", "reader"):
                event, outcome = reword(event, posts[names[0]][1], outcome)
            asked.append(("\t".join([event, *(str(posts[name][0]) for name in names)]), label["event"], outcome))
    asked.sort()
    lines = "".join(f"{line}\n" for line, _, _ in asked)
    done = subprocess.run([build / "describe_cases", study, network], input=lines, text=True, capture_output=True)
    done.check_returncode()
    return [
        Case(event, [int(number) for number in numbers.split()], OUTCOMES[outcome])
        for (_, event, outcome), numbers in zip(asked, done.stdout.splitlines(), strict=True)
        if numbers
    ]


def labelled_cases(network: str, build: Path, studies: Path) -> list[Case]:
    by_archive = defaultdict(list)
    with (Path(__file__).parent / f"{'reports' if network == 'reader' else network}.csv").open(newline="") as file:
        for label in csv.DictReader(file):
            by_archive[label["archive"]].append(label)
    return [case for name, labels in by_archive.items() for case in cases_in(studies / name, build, network, labels)]


def taught_cases(build: Path, studies: Path) -> list[Case]:
    """Candidates for the events of runs, with the reader's chances."""
    cases = []
    for name, count in TAUGHT_EVENTS.items():
        events = pyarrow.parquet.read_table(studies / name / "events.parquet")["event"].to_pylist()
        asked = "\n".join(random.sample(events, min(count, len(events))))
        done = subprocess.run([build / "teach_cues", studies / name], input=asked, text=True, capture_output=True)
        done.check_returncode()
        for event, chances, cues in (line.split("\t") for line in done.stdout.splitlines()):
            cases.append(Case(event, list(map(int, cues.split())), 0, list(map(float, chances.split()))))
    return cases


def composed_cases(network: str, build: Path, studies: Path) -> list[Case]:
    day, composed = "2020-06-01", sorted(set(compose.cases()))
    with (studies / "composed.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("time", "text"), *((day, text) for _, text, _ in composed)])
    shutil.rmtree(studies / "composed", ignore_errors=True)
    subprocess.run([build / "portent", "run", file.name, "-o", studies / "composed"], capture_output=True, check=True)
    labels = [{"event": event, "posts": post_name(day, text), "label": label} for event, text, label in composed]
    return cases_in(studies / "composed", build, network, labels)
