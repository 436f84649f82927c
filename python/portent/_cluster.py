"""Hands the library's tasks to Dask, which schedules and retries them. Tasks meet in a folder on shared storage."""

import functools
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pyarrow as pa
import pyarrow.parquet as pq

from . import _core
from ._arguments import PathLike

if TYPE_CHECKING:
    from distributed import Client

# More shares than workers even out the load, and a lost worker then loses less.
SHARES_PER_THREAD = 3

Extraction = tuple[list[str], str, str, bool]
MineQuery = tuple[str, str, int | None, bool]


def _survey(partition: int, job: Extraction, threads: int) -> bool:
    return _core.SpreadExtraction(*job).survey(partition, threads)


def _extract(partition: int, job: Extraction, threads: int) -> None:
    _core.SpreadExtraction(*job).extract(partition, threads)


# A worker reads the events once for all its shares. `scratch` tells one job from the next.
@functools.lru_cache(maxsize=1)
def _events(paths: tuple[str, ...], query: MineQuery, scratch: str, threads: int) -> _core.MineJob:
    return _core.MineJob.read(list(paths), *query, threads)


@functools.lru_cache(maxsize=1)
def _prepared(scratch: str, threads: int) -> _core.SearchSpace:
    return _core.SearchSpace.load(scratch, threads)


def _mine(
    share: int, shares: int, paths: list[str], query: MineQuery, count: bool, scratch: str, threads: int
) -> tuple[int, int]:
    job = _events(tuple(paths), query, scratch, threads)
    if count:
        return job.count(share, shares, threads)
    job.mine_share(share, shares, scratch, threads)
    return 0, 0


def _mine_study(share: int, shares: int, scratch: str, threads: int) -> None:
    _prepared(scratch, threads).mine_share(share, shares, scratch, threads)


def _forget() -> None:
    _events.cache_clear()
    _prepared.cache_clear()


class Cluster:
    """One job on a cluster. Its scratch folder lies beside `output`, or else in the working folder."""

    def __init__(self, client: "Client", output: PathLike | None, threads: int) -> None:
        self.client = client
        # Dask runs a task on each of a worker's threads.
        self.task_threads = threads or 1
        self.threads = threads
        self.shares = SHARES_PER_THREAD * max(1, sum(client.nthreads().values()))
        beside = Path.cwd() if output is None else Path(output).absolute().parent
        beside.mkdir(parents=True, exist_ok=True)
        self.scratch = tempfile.mkdtemp(prefix=".portent-", dir=beside)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.client.run(_forget, on_error="ignore")

    def _each(self, count: int, task: Callable[..., Any], *arguments: object) -> list[Any]:
        bound = functools.partial(_call, task, arguments + (self.task_threads,))
        futures = self.client.map(bound, range(count), pure=False)
        try:
            return list(self.client.gather(futures))
        finally:
            self.client.cancel(futures)

    def _paths(self, sources: list[object]) -> list[str]:
        """Tables in memory go to the shared folder, where workers can read them."""
        paths = []
        for number, source in enumerate(sources):
            if isinstance(source, str):
                paths.append(os.path.abspath(source))
            else:
                paths.append(os.path.join(self.scratch, f"table-{number}.parquet"))
                table = pa.RecordBatchReader._import_from_c_capsule(source).read_all()
                pq.write_table(table, paths[-1], row_group_size=_core.partition_rows)
        return paths

    def extract(self, sources: list[object], settings: str, output: _core.Output) -> str:
        job = (self._paths(sources), settings, self.scratch, False)
        extraction = _core.SpreadExtraction(*job)
        partitions = extraction.plan()
        self._each(partitions, _survey, job)
        self._each(partitions, _extract, job)
        return extraction.join(output)

    def mine(
        self, sources: list[object], query: MineQuery, output: _core.Output | None
    ) -> tuple[_core.MineJob, tuple[int, int] | None]:
        paths = self._paths(sources)
        job = _core.MineJob.read(list(paths), *query, self.threads)
        tallies = self._each(self.shares, _mine, self.shares, paths, query, output is None, self.scratch)
        if output is None:
            return job, (sum(tally[0] for tally in tallies), sum(tally[1] for tally in tallies))
        job.join_shares(self.shares, self.scratch, output, self.threads)
        return job, None

    def run(self, sources: list[object], settings: str, folder: Path) -> _core.Study:
        paths = self._paths(sources)
        with closing(_core.Run(settings, folder)) as run:
            job = (paths, settings, self.scratch, True)
            extraction = _core.SpreadExtraction(*job)
            if all(self._each(extraction.plan(), _survey, job)):
                run.add_surveyed(extraction, self.threads)
            else:
                run.add(list(paths), self.threads)
            run.prepare(self.scratch, self.threads)
            self._each(self.shares, _mine_study, self.shares, self.scratch)
            return run.finish(self.shares, self.scratch, self.threads)


def _call(task: Callable[..., Any], arguments: tuple[object, ...], index: int) -> Any:
    return task(index, *arguments)
