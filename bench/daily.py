"""The daily loop: adding a day against a whole run, a report on many claims, and the backtest."""

import shutil
from pathlib import Path

import pandas as pd
import portent
from measure import DATA, PORTENT, REUTERS, WORK, duration, header, once, row, study_of, timed

TIMES = DATA / "news/nyt-1996-2021.parquet"
CLAIMS = 50
AS_OF = "2014-12-31"


def split_off_last_day(archive: Path) -> tuple[Path, Path]:
    posts = pd.read_parquet(archive) if archive.suffix == ".parquet" else pd.read_csv(archive)
    days = posts["published" if "published" in posts else "date"].astype(str).str[:10]
    earlier, last = WORK / "earlier.parquet", WORK / "last_day.parquet"
    posts[days < days.max()].to_parquet(earlier, index=False)
    posts[days == days.max()].to_parquet(last, index=False)
    return earlier, last


def loop_times(archive: Path) -> None:
    earlier, last = split_off_last_day(archive)
    folder = WORK / "daily"
    shutil.rmtree(folder, ignore_errors=True)
    run = once([PORTENT, "run", earlier, "-o", folder]).seconds
    study = portent.Study(folder)
    for episode in study.top(CLAIMS).to_pylist():
        study.watch(episode["antecedent"], episode["consequent"])
    add = once([PORTENT, "add", folder, last]).seconds
    first = once([PORTENT, "watch", folder]).seconds
    again = timed(PORTENT, "watch", folder).seconds
    row(archive.name, duration(run), duration(add), f"{add / run:.0%}", duration(first), duration(again))


def add_and_watch() -> None:
    header("Archive", "`run`", "`add` a day", "Share", f"`watch`, {CLAIMS} claims, after `add`", "Again")
    for archive in (REUTERS, TIMES):
        loop_times(archive)


def backtest() -> None:
    study = portent.Study(study_of(TIMES))
    header("Rows", f"Hits up to {AS_OF}", "Expected", "Hits afterwards", "Expected", "Rows with p ≤ 0.05 afterwards")
    for name, table in {
        "The first page": study.top(as_of=AS_OF),
        "The links": study.top(by="significance", max_q=0.05, as_of=AS_OF),
    }.items():
        rows = table.to_pandas()
        if rows.empty:
            continue
        row(
            name,
            f"{rows.hits.sum():,} of {rows.trials.sum():,}",
            f"{rows.expected.sum():,.0f}",
            f"{rows.later_hits.sum():,} of {rows.later_trials.sum():,}",
            f"{rows.later_expected.sum():,.0f}",
            f"{(rows.later_p_value <= 0.05).sum()} of {len(rows)}",
        )
