"""Fit one of the two networks to its labels, and say how it does on events that it has not learnt from.

fit.py reports|pairs DESCRIBE_CASES STUDIES data/happenings [--quick]

STUDIES holds a study for each archive that the labels name. The cues of pairs use the network for reports, so fit that
one first, and build again.
"""

import csv
import subprocess
import sys
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np
import pyarrow.parquet
from cue_net import Case, Recipe, fit, held_out_chances

OUTCOMES = {"neither": 0, "report": 1, "follow-up": 2, "different": 0, "same": 1}
RECIPES = {"reports": Recipe(), "pairs": Recipe(slots=1 << 16, epochs=12, dropout=0.25)}


def post_name(day: str, text: str) -> str:
    """Names a post without quoting it."""
    return f"{day}/{zlib.crc32(' '.join(text.split()).encode()):08x}"


def rows_by_name(study: Path, wanted: set[str]) -> dict[str, int]:
    posts = pyarrow.parquet.read_table(study / "posts.parquet", columns=["time", "text"])
    days = posts["time"].cast("timestamp[s]").cast("date32").cast("string").to_pylist()
    names = map(post_name, days, posts["text"].to_pylist())
    return {name: row for row, name in enumerate(names) if name in wanted}


def read_cases(kind: str, program: str, studies: Path) -> list[Case]:
    by_archive = defaultdict(list)
    with (Path(__file__).parent / f"{kind}.csv").open(newline="") as file:
        for label in csv.DictReader(file):
            by_archive[label["archive"]].append(label)
    cases = []
    for archive, labels in by_archive.items():
        rows = rows_by_name(studies / archive, {name for label in labels for name in label["posts"].split()})
        found = [label for label in labels if all(name in rows for name in label["posts"].split())]
        lines = ["\t".join([label["event"], *(str(rows[name]) for name in label["posts"].split())]) for label in found]
        done = subprocess.run(
            [program, studies / archive], input="\n".join(lines) + "\n", text=True, stdout=subprocess.PIPE, check=True
        )
        for label, cues in zip(found, done.stdout.splitlines(), strict=True):
            if cues:
                cases.append(Case(label["event"], [int(cue) for cue in cues.split()], OUTCOMES[label["label"]]))
    return cases


def main() -> None:
    kind, program, studies, output = sys.argv[1:5]
    cases = read_cases(kind, program, Path(studies))
    print(f"{kind}: {len(cases)} cases of {len({case.group for case in cases})} events")
    if "--quick" not in sys.argv:
        truth = np.array([case.outcome == 1 for case in cases])
        said = held_out_chances(cases, RECIPES[kind])[:, 1] >= 0.5
        print(f"held out: precision {truth[said].mean():.3f}, recall {said[truth].mean():.3f}")
    (Path(output) / f"{kind}.bin").write_bytes(fit(cases, RECIPES[kind]).file())


if __name__ == "__main__":
    main()
