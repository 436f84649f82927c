import datetime
import json
import math
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Unpack

import pyarrow as pa

from . import _core
from ._arguments import (
    AddOptions,
    Inputs,
    PathLike,
    as_sources,
    as_table,
    encode_options,
    open_output,
    series_in_files,
    warn_of_skipped,
)
from ._episode import Episode
from ._keywords import in_keywords


def _series_specs(files: Mapping[str, PathLike]) -> list[str]:
    return [f"{name}={os.fspath(file)}" for name, file in files.items()]


class Study:
    """A study's folder, as `run` wrote it. Events are written in words, or as `subject|verb|object`."""

    def __init__(self, folder: PathLike, _opened: _core.Study | None = None) -> None:
        self.folder = Path(folder).absolute()
        self._study = _opened or _core.Study(self.folder)

    def __repr__(self) -> str:
        return f"portent.Study({str(self.folder)!r})"

    @property
    def manifest(self) -> dict[str, Any]:
        """Settings, period, counts, inputs and skipped rows."""
        return dict(json.loads(self._study.manifest()))

    def top(
        self,
        n: int | None = None,
        *,
        by: Literal["sensation", "significance", "support", "link"] = "sensation",
        antecedent: str | None = None,
        consequent: str | None = None,
        max_q: float | None = None,
        hide_follow_ups: bool = False,
        topic: str | Sequence[str] = (),
        without: str | Sequence[str] = (),
        model: PathLike = "",
        as_of: str | int | datetime.date = "",
    ) -> pa.Table:
        """The first `n` episodes: 20 by default, or with `max_q` or `by="link"`, all.

        With `as_of`, those of the news up to that day, with `later_` columns that score them on what came after.
        """
        sink = open_output(None, [])
        study = self._latest() if as_of else self._study
        kept, left_out = (names if isinstance(names, str) else ",".join(names) for names in (topic, without))
        query = n, by, antecedent or "", consequent or "", max_q, hide_follow_ups, os.fspath(model), kept, left_out
        study.top(*query, str(as_of), sink)
        return as_table(sink)

    def explain(
        self,
        antecedent: str,
        consequent: str = "",
        *,
        within: str | int = "",
        posts: int = 3,
        series: Mapping[str, Any] | None = None,
        series_time: str = "",
        output: PathLike = "",
        also: Sequence[str] = (),
        note: str = "",
    ) -> Episode:
        """The trials, the odds and the evidence of a whole claim in one sentence, or of two events.

        `within` is the window, such as "2d" or "0d". `series` maps names to files or tables.
        `output` is a .html page to write, which also holds the claims in `also`, and your `note`.
        """
        if (also or note) and not output:
            raise _core.UsageError('also and note are for a page. Add output="claim.html".')
        with series_in_files(series or {}) as files:
            explanation, timeline = self._study.explain(
                antecedent,
                consequent,
                str(within),
                posts,
                _series_specs(files),
                series_time,
                os.fspath(output),
                [also] if isinstance(also, str) else list(also),
                note,
            )
        return Episode(json.loads(explanation), timeline)

    def when(self, event: str, *, near: bool = False, series: Mapping[str, Any] | None = None) -> pa.Table:
        """A row for each happening: `time`, `text`, `posts` and `link`.

        `near` adds those that almost counted, and their `standing`.
        """
        sink = open_output(None, [])
        with series_in_files(series or {}) as files:
            self._study.when(event, near, _series_specs(files), sink)
        return as_table(sink)

    def edit(
        self,
        event: str = "",
        *,
        strike: str = "",
        add: str = "",
        move: str = "",
        to: str = "",
        name: str = "",
        undo: int | None = None,
    ) -> list[dict[str, Any]]:
        """Strikes out or adds a post or a day, moves a day, names the event, or undoes an edit. Returns all edits."""
        return list(json.loads(self._study.edit(event, strike, add, move, to, name, undo)))

    @property
    def edits(self) -> list[dict[str, Any]]:
        return self.edit()

    def add(self, inputs: Inputs, *, threads: int = 0, **options: Unpack[AddOptions]) -> dict[str, Any]:
        """Brings in new posts, and returns what changed. Those that the study has count once."""
        with series_in_files(options.get("series") or {}) as series:
            settings = encode_options({**options, "series": series}, "add")
            self._study, summary = _core.add(self.folder, as_sources(inputs), settings, threads)
        changes = dict(json.loads(summary))
        warn_of_skipped(changes["inputs"])
        for notice in changes["notices"]:
            warnings.warn(in_keywords(notice), stacklevel=2)
        return changes

    def watch(
        self,
        antecedent: str,
        consequent: str = "",
        *,
        within: str | int = "",
        series: Mapping[str, PathLike] | None = None,
        series_time: str = "",
    ) -> dict[str, Any]:
        """Saves a claim, given as to `explain`, to be scored on the news to come. A series is a file, read anew."""
        if not all(isinstance(file, str | os.PathLike) for file in (series or {}).values()):
            raise _core.UsageError("a watched series must be a file. Or give the table to add(series=...).")
        specs = _series_specs(series or {})
        return dict(json.loads(_core.watch(self._latest(), antecedent, consequent, str(within), specs, series_time)))

    def watches(self, *, new: bool = False, atom: PathLike = "") -> list[dict[str, Any]]:
        """Each watched claim's record and alerts. With `new`, only what no earlier such call gave.

        `atom` is a feed to write.
        """
        return list(json.loads(_core.watches(self._latest(), new, os.fspath(atom))))

    def unwatch(self, number: int) -> None:
        _core.unwatch(self._study, number)

    def _latest(self) -> _core.Study:
        """Another process may have added news since this one opened the study."""
        self._study = _core.Study(self.folder)
        return self._study

    def grade(self, antecedent: str, consequent: str, grade: float | None) -> None:
        """Saves a grade from 0 (dull) to 4 (would pass it on at once). None removes it, as does a blank cell's NaN."""
        self._study.grade(antecedent, consequent, math.nan if grade is None else float(grade))

    @property
    def grades(self) -> dict[tuple[str, str], int]:
        return {(antecedent, consequent): grade for antecedent, consequent, grade in self._study.grades()}

    def train(self) -> None:
        """Adjusts the ranker to the study's grades, and ranks the study again."""
        self._study = self._study.retrain()
