"""A run on the wire with one Dask worker and with two."""

import time
from pathlib import Path

import distributed
import portent
from measure import WIRE, WORK, duration, header, row


def peak_megabytes() -> float:
    # Not getrusage, whose figure a process inherits from its parent.
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def workers() -> None:
    header("Workers, of one thread", "`run` on the wire", "Each worker's peak memory")
    for count in (1, 2):
        with distributed.Client(
            n_workers=count, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as client:
            start = time.perf_counter()
            portent.run(WIRE, WORK / "spread", client=client)
            seconds = time.perf_counter() - start
            row(count, duration(seconds), ", ".join(f"{peak:,.0f} MB" for peak in client.run(peak_megabytes).values()))
