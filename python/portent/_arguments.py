"""Python's arguments and results, to and from what the library takes."""

import contextlib
import datetime
import json
import operator
import os
import tempfile
import urllib.parse
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypedDict

import pyarrow as pa

from . import _core
from ._keywords import as_keyword, in_keywords


class ArrowStream(Protocol):
    """A pandas, Polars or Arrow table."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


PathLike = str | os.PathLike[str]
Inputs = PathLike | ArrowStream | Sequence[PathLike | ArrowStream]


# These only tell editors and type checkers what the library's table of options holds.
class ReadOptions(TypedDict, total=False):
    timezone: str
    date_order: str
    encoding: str
    format: str
    columns: Sequence[str]
    time_column: str
    max_skipped: int


class PostOptions(ReadOptions, total=False):
    text_column: str | Sequence[str]
    weight_column: str
    kb: PathLike
    corrections: PathLike


class Thresholds(TypedDict, total=False):
    min_sup: int
    max_interval: int
    tick: str | int | datetime.timedelta


class MineOptions(ReadOptions, Thresholds, total=False):
    event_column: str


class RunOptions(PostOptions, Thresholds, total=False):
    event_column: str
    from_: str | int | datetime.date
    to: str | int | datetime.date
    series: Mapping[str, PathLike | ArrowStream]
    series_time: str | datetime.time
    model: PathLike


class AddOptions(TypedDict, total=False):
    date_order: str
    encoding: str
    format: str
    columns: Sequence[str]
    time_column: str
    text_column: str | Sequence[str]
    weight_column: str
    event_column: str
    max_skipped: int
    series: Mapping[str, PathLike | ArrowStream]


class SkippedRows(UserWarning):
    """Some rows of an input could not be used."""


_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "text": str,
    "integer": operator.index,
    "path": os.path.abspath,
    "list": lambda values: values,
}


def encode_options(options: Mapping[str, Any], job: str) -> str:
    kinds = _core.options[job]
    keys = {as_keyword(key): key for key in kinds}
    if unknown := sorted(options.keys() - keys.keys()):
        raise TypeError(f"unexpected keyword {unknown[0]!r}; the options are {', '.join(keys)}")
    given = {keys[name]: value for name, value in options.items() if value is not None}
    if isinstance(given.get("tick"), datetime.timedelta):
        given["tick"] = f"{given['tick'].total_seconds():.15g}s"
    if isinstance(given.get("text_column"), list | tuple):
        given["text_column"] = ",".join(given["text_column"])
    if "series" in given:
        given["series"] = [f"{name}={os.fspath(path)}" for name, path in given["series"].items()]
    return json.dumps({key: _CONVERSIONS[kinds[key]](value) for key, value in given.items()})


@contextlib.contextmanager
def series_in_files(series: Mapping[str, Any]) -> Iterator[dict[str, PathLike]]:
    """The library reads a series from a file, so one in memory gets a temporary one."""
    if not isinstance(series, Mapping):
        raise TypeError('series maps names to files or tables, as in series={"Dow": "djia.csv"}')
    with tempfile.TemporaryDirectory() as folder:
        paths: dict[str, PathLike] = {}
        for name, values in series.items():
            if isinstance(values, str | os.PathLike):
                paths[name] = values
                continue
            # A pandas Series keeps its times in the index.
            table = (
                values.rename_axis("time").to_frame("value")
                if hasattr(values, "index") and values.ndim == 1
                else values
            )
            import pyarrow.parquet as pq  # Slow to load, and seldom needed.

            paths[name] = os.path.join(folder, f"{urllib.parse.quote(name, safe='')}.parquet")
            pq.write_table(pa.table(plain_columns(table)), paths[name])
        yield paths


def plain_columns(table: Any) -> Any:
    """Arrow refuses a pandas column of mixed types, and takes periods for plain integers."""
    if not hasattr(table, "infer_objects"):
        return table
    import pandas as pd

    if isinstance(table.index, pd.PeriodIndex):
        table = table.to_timestamp()
    table = table.copy(deep=False)
    for position, (_, column) in enumerate(table.items()):
        if isinstance(column.dtype, pd.PeriodDtype):
            table.isetitem(position, column.dt.to_timestamp())
        elif pd.api.types.infer_dtype(column) in ("mixed", "mixed-integer"):
            table.isetitem(position, column.astype("string"))
    return table


def as_sources(inputs: Inputs) -> list[object]:
    sources: list[object] = []
    for source in inputs if isinstance(inputs, list | tuple) else [inputs]:
        if isinstance(source, str | os.PathLike):
            sources.append(os.fspath(source))
        elif hasattr(source, "__arrow_c_stream__"):
            sources.append(plain_columns(source).__arrow_c_stream__())
        else:
            raise TypeError(f"an input is a path, or a pandas, Polars or Arrow table; not {type(source).__name__}")
    return sources


def open_output(path: PathLike | None, sources: Sequence[object]) -> _core.Output:
    return _core.Output(None if path is None else os.fspath(path), [s for s in sources if isinstance(s, str)])


def as_table(output: _core.Output) -> pa.Table:
    return pa.RecordBatchReader.from_stream(output).read_all()


def warn_of_skipped(inputs: list[dict[str, Any]]) -> None:
    if rows := [row for source in inputs for row in source["skipped"]]:
        first = f"{rows[0]['where']}: {in_keywords(rows[0]['reason'])}"
        warnings.warn(f"skipped {len(rows)} of the rows. The first is {first}", SkippedRows, stacklevel=3)
    if files := [source for source in inputs if "left_out" in source]:
        first = f"{files[0]['name']}: {in_keywords(files[0]['left_out'])}"
        warnings.warn(f"left out {len(files)} of the files. The first is {first}", SkippedRows, stacklevel=3)
