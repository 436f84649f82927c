"""The three jobs that read inputs. Keywords are the command line's options."""

import json
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Unpack

import pyarrow as pa

from . import _cluster, _core
from ._arguments import (
    Inputs,
    MineOptions,
    PathLike,
    PostOptions,
    RunOptions,
    as_sources,
    as_table,
    encode_options,
    open_output,
    series_in_files,
    warn_of_skipped,
)
from ._keywords import in_keywords
from ._study import Study

if TYPE_CHECKING:
    from distributed import Client


class Count(NamedTuple):
    episodes: int
    support: int


def extract(
    posts: Inputs,
    output: PathLike | None = None,
    *,
    threads: int = 0,
    client: "Client | None" = None,
    **options: Unpack[PostOptions],
) -> pa.Table | None:
    """The events that posts state: as a table or, with `output`, in that file."""
    sources, settings = as_sources(posts), encode_options(options, "extract")
    sink = open_output(output, [*sources, os.fspath(options.get("corrections") or "")])
    if client is None:
        inputs = _core.extract(sources, settings, sink, threads)
    else:
        with _cluster.Cluster(client, output, threads) as cluster:
            inputs = cluster.extract(sources, settings, sink)
    warn_of_skipped(json.loads(inputs))
    return as_table(sink) if output is None else None


def mine(
    events: Inputs,
    output: PathLike | None = None,
    *,
    count: bool = False,
    top: int | None = None,
    occurrences: bool = False,
    algorithm: str = "auto",
    threads: int = 0,
    client: "Client | None" = None,
    **options: Unpack[MineOptions],
) -> pa.Table | Count | None:
    """Every frequent episode of exactly these events: as a table, in the file `output`, or only their `count`."""
    if count and output is not None:
        raise _core.UsageError("count=True writes no file. Give either it or output.")
    sources, query = as_sources(events), (encode_options(options, "mine"), algorithm, top, occurrences)
    sink = open_output(output, sources)
    # The top episodes take little work, and cannot be shared out.
    if client is None or top is not None:
        job = _core.MineJob.read(sources, *query, threads)
        tally = job.count(0, 1, threads) if count else job.write(sink, threads)  # type: ignore[func-returns-value]
    else:
        with _cluster.Cluster(client, output, threads) as cluster:
            job, tally = cluster.mine(sources, query, None if count else sink)
    warn_of_skipped(json.loads(job.inputs()))
    if tally is not None:
        return Count(*tally)
    return as_table(sink) if output is None else None


def run(
    inputs: Inputs, output: PathLike, *, threads: int = 0, client: "Client | None" = None, **options: Unpack[RunOptions]
) -> Study:
    """Finds, ranks and tests the episodes of posts or events, and writes the study to the folder `output`."""
    with series_in_files(options.get("series") or {}) as series:
        sources, settings = as_sources(inputs), encode_options({**options, "series": series}, "run")
        if client is None:
            opened = _core.run(sources, settings, Path(output), threads)
        else:
            with _cluster.Cluster(client, output, threads) as cluster:
                opened = cluster.run(sources, settings, Path(output))
    study = Study(output, opened)
    warn_of_skipped(study.manifest["inputs"])
    for notice in study.manifest["notices"] + opened.kept():
        warnings.warn(in_keywords(notice), stacklevel=2)
    return study
