"""A run on the wire with one Dask worker and with two."""

import resource
import time

import distributed
import portent
from measure import WIRE, WORK, duration, header, row


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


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
