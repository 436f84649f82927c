"""What the benchmarks share: where things are, and how a process is timed."""

import os
import subprocess
import tempfile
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
WIRE = DATA / "news/reuters-wire-2011-2013.parquet"


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def once(command: Sequence[object]) -> Timing:
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        if status != 0:
            raise RuntimeError(f"{command} failed: {err.read()}")
        return Timing(seconds, usage.ru_maxrss / 1024, out.read())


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
