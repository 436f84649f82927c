"""What the benchmarks share: where things are, and how a process is timed."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
BUILD = ROOT / "build"
PORTENT = BUILD / "portent"
DATA = Path(os.environ.get("PORTENT_DATA", ""))
PEERS = DATA.parent / "peers"
WORK = BUILD / "bench"

FACEBOOK = DATA / "news/facebook-2016"
REUTERS = DATA / "news/reuters-2011-2013.csv.gz"
TIMES = DATA / "news/nyt-1996-2021.parquet"
WIRE = DATA / "news/reuters-wire-2011-2013.parquet"


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str


# A process inherits its parent's peak memory, so a small one starts and measures each command.
STARTER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024, file=sys.stderr)
sys.exit(status != 0)
"""


def once(command: Sequence[object]) -> Timing:
    result = subprocess.run([sys.executable, "-S", "-c", STARTER, *map(str, command)], capture_output=True, text=True)
    if result.returncode != 0:
        raise RuntimeError(f"{command} failed: {result.stderr}")
    seconds, megabytes = map(float, result.stderr.split()[-2:])
    return Timing(seconds, megabytes, result.stdout)


def best(measure: Callable[[], Timing]) -> Timing:
    """The quickest of up to five tries, or of as many as fit in two seconds."""
    timings = [measure()]
    while len(timings) < 5 and sum(timing.seconds for timing in timings) < 2:
        timings.append(measure())
    return min(timings)


def timed(*command: object) -> Timing:
    return best(lambda: once(command))


def timed_call(call: Callable[[], object]) -> Timing:
    def measure() -> Timing:
        start = time.perf_counter()
        call()
        return Timing(time.perf_counter() - start, 0, "")

    return best(measure)


def study_of(archive: Path) -> Path:
    folder = WORK / archive.name.split(".")[0]
    if not folder.exists() or (folder / "study.json").stat().st_mtime < (BUILD / "libportent.so").stat().st_mtime:
        once([PORTENT, "run", archive, "-o", folder])
    return folder


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: object) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
