"""The days that Portent counts in the New York Times, against the public record and a regular expression."""

import csv
import re
import subprocess
from datetime import date
from pathlib import Path
from statistics import mean

import pyarrow.parquet
from measure import DATA, PORTENT, ROOT, WORK, once

TIMES = DATA / "news/nyt-1996-2021.parquet"
# The paper may report a thing on the evening before its recorded date, or two days after.
EARLY, LATE = 1, 2


def f1(recorded: list[date], counted: list[date]) -> float:
    """Each counted day matches at most one recorded day."""
    left, matches = iter(sorted(counted)), 0
    day = next(left, None)
    for real in sorted(recorded):
        while day is not None and (real - day).days > EARLY:
            day = next(left, None)
        if day is not None and (day - real).days <= LATE:
            day, matches = next(left, None), matches + 1
    return 2 * matches / (len(recorded) + len(counted))


def portent_days(study: Path, event: str) -> set[date]:
    table = subprocess.run([PORTENT, "when", study, event], capture_output=True, text=True).stdout
    return {date.fromisoformat(row["time"]) for row in csv.DictReader(table.splitlines())}


def search_days(posts: list[tuple[date, str]], pattern: str) -> set[date]:
    """A run of matching days counts once."""
    expression = re.compile(pattern)
    finds = expression.match if pattern.startswith("(?=") else expression.search
    days = sorted({day for day, text in posts if finds(text)})
    return {day for before, day in zip([date.min, *days], days, strict=False) if (day - before).days > LATE}


def against_the_record() -> None:
    study = WORK / "times"
    run = once([PORTENT, "run", TIMES, "-o", study])
    print(f"The run takes {run.seconds:.1f} s and {run.megabytes:.0f} MB.\n")
    table = pyarrow.parquet.read_table(TIMES)
    posts = [
        (day, text.lower()) for day, text in zip(*table.select(["date", "headline"]).to_pydict().values(), strict=True)
    ]
    last_day = max(day for day, _ in posts)
    print("| Event | Recorded | Counted | F1 | F1 of a search | `when` takes |\n| --- | --- | --- | --- | --- | --- |")
    lists = [DATA.parent / "gold/record.csv", ROOT / "bench/record/tuning.csv", ROOT / "bench/record/held_out.csv"]
    for file in filter(Path.exists, lists):
        scores = []
        for row in csv.DictReader(file.read_text().splitlines()):
            until = date.fromisoformat(row["until"]) if row["until"] else date.max
            recorded = [day for day in map(date.fromisoformat, row["dates"].split()) if day <= last_day]
            found = [portent_days(study, row["event"]), search_days(posts, row["search"])]
            counted, searched = ([day for day in days if day <= until] for days in found)
            scores.append((f1(recorded, counted), f1(recorded, searched)))
            seconds = f"{once([PORTENT, 'when', study, row['event']]).seconds:.2f} s" if found[0] else ""
            cells = [row["event"], len(recorded), len(counted), *(f"{score:.2f}" for score in scores[-1]), seconds]
            print("|", " | ".join(map(str, cells)), "|")
        ours, theirs = map(mean, zip(*scores, strict=True))
        print(f"| **Mean of `{file.name}`** | | | **{ours:.2f}** | **{theirs:.2f}** | |")
