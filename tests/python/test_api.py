import json
import os
import signal
import subprocess
import threading
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import portent
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from portent._arguments import AddOptions, MineOptions, PostOptions, RunOptions

EXAMPLE = {1: "AB", 2: "B", 4: "C", 5: "AD", 6: "AB", 7: "BC", 8: "C", 9: "DE", 10: "DF", 11: "A", 12: "B", 13: "BC"}
ROWS = [{"time": time, "event": event} for time, events in EXAMPLE.items() for event in events]


@pytest.mark.parametrize(
    "table",
    [
        pa.Table.from_pylist(ROWS),
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS).astype({"event": "category"}),
        pl.DataFrame(ROWS),
        pl.DataFrame(ROWS).cast({"event": pl.Categorical}),
    ],
)
def test_every_kind_of_table_gives_the_papers_episodes(table):
    found = portent.mine(table, min_sup=np.int64(2), max_interval=3).to_pylist()
    supports = {row["antecedent"] + row["consequent"]: row["support"] for row in found}
    assert supports == {"AB": 4, "AC": 2, "BC": 4, "CD": 2, "DA": 2, "DB": 2}
    assert portent.mine(table, min_sup=2, max_interval=3, count=True) == (6, 16)


def test_a_tables_own_time_zone_is_kept():
    times = pd.to_datetime(["2012-03-13 23:30"]).tz_localize("America/New_York")
    events = portent.extract(pd.DataFrame({"time": times, "text": ["Police arrest mayor"]}), timezone="Asia/Tokyo")
    assert events["time"][0].as_py().isoformat() == "2012-03-14T03:30:00+00:00"


def test_a_series_may_be_in_memory_and_a_daily_close_is_placed_in_its_day(tmp_path):
    days = pd.date_range("2012-03-05", periods=9)
    events = pd.DataFrame({"event": "bell"}, index=days + pd.Timedelta(hours=13))
    closes = pd.Series(range(100, 91, -1), index=days)
    with pytest.warns(match='add series_time="16:00"'):
        portent.run(events, tmp_path / "study", series={"Dow": closes}, tick="1h")
    for prices in [closes, closes.to_frame("Close"), pl.DataFrame({"date": list(days.date), "x": closes.tolist()})]:
        options = {"tick": pd.Timedelta("1h"), "series_time": "16:00", "timezone": "America/New_York"}
        study = portent.run(events, tmp_path / "closing", series={"Dow": prices}, **options)
        assert [(lag["lag"], lag["hits"]) for lag in study.explain("bell", "Dow|fall|").lags] == [(3, 7)]


def test_pandas_periods_are_dates_and_an_untidy_column_does_no_harm():
    days = pd.period_range("2012-03-05", periods=2)
    posts = pd.DataFrame({"time": days, "text": ["Police arrest mayor", "Mayor resigns"], "notes": [1, "check"]})
    for table in [posts, posts.set_index("time")]:
        assert [str(time.date()) for time in portent.extract(table)["time"].to_pylist()] == list(map(str, days))
    assert posts.notes.tolist() == [1, "check"]


def test_several_text_columns_may_be_listed():
    posts = pd.DataFrame({"time": ["2012-03-13"], "lead": ["Police arrest mayor"], "second": ["Mayor resigns"]})
    assert portent.extract(posts, text_column=["lead", "second"])["post"].to_pylist() == [0, 1]


def test_results_equal_the_command_lines(study, tmp_path):
    subprocess.run(["portent", "top", study.folder, "-o", tmp_path / "top.parquet"], check=True)
    assert study.top().to_pylist() == pq.read_table(tmp_path / "top.parquet").to_pylist()
    first = study.top(1).to_pylist()[0]
    printed = subprocess.check_output(
        ["portent", "explain", study.folder, first["antecedent"], first["consequent"], "--json"]
    )
    assert study.explain(first["antecedent"], first["consequent"]) == json.loads(printed)


def test_errors_are_ordinary_exceptions_that_name_options_as_keywords(tmp_path):
    with pytest.raises(portent.Error, match="none.csv: no such file"):
        portent.run(tmp_path / "none.csv", tmp_path / "study")
    with pytest.raises(ValueError, match="^min_sup=0 is out of range"):
        portent.mine(pd.DataFrame(ROWS), min_sup=0)
    with pytest.raises(TypeError, match="minsup"):
        portent.mine(pd.DataFrame(ROWS), minsup=2)
    assert os.listdir(tmp_path) == []


def test_no_message_tells_python_to_give_a_flag(tmp_path: Path) -> None:
    (tmp_path / "cat.jpg").write_text("cat")
    with pytest.raises(portent.Error, match="Give output a new name"):
        portent.run(pd.DataFrame(ROWS), tmp_path)
    with pytest.raises(portent.Error, match=r"portent\.run\(INPUT, '"):
        portent.Study(tmp_path)
    with pytest.raises(portent.UsageError, match="^from_ is later than to"):
        portent.run(pd.DataFrame(ROWS), tmp_path / "study", from_=9, to=2)
    with pytest.raises(portent.UsageError, match='^algorithm="a --top b" is unknown'):
        portent.mine(pd.DataFrame(ROWS), algorithm="a --top b")


@pytest.mark.parametrize(
    ("job", "hints"), [("extract", PostOptions), ("mine", MineOptions), ("run", RunOptions), ("add", AddOptions)]
)
def test_the_type_hints_name_the_librarys_options(job: str, hints: type) -> None:
    assert {name.rstrip("_") for name in hints.__annotations__} == set(portent._core.options[job])


def test_skipped_rows_give_a_warning():
    with pytest.warns(portent.SkippedRows, match="row 39"):
        portent.mine(pa.Table.from_pylist(2 * ROWS + [{"time": None, "event": "A"}]))


def test_ctrl_c_stops_a_job_and_other_threads_run_meanwhile():
    random = np.random.default_rng(1)
    events = pa.table({"time": random.integers(0, 50_000, 500_000), "event": random.integers(0, 50_000, 500_000)})
    # Only a thread that gets the GIL can send the signal. Left alone, the job would take many minutes.
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        portent.mine(events, algorithm="minepi+", count=True)


def test_an_episode_draws_its_timeline_with_names_as_text(tmp_path):
    rows = [{"time": day, "event": "<script>" if day % 9 == 0 else "b" if day % 9 == 2 else "c"} for day in range(90)]
    episode = portent.run(pd.DataFrame(rows), tmp_path / "study").explain("<script>", "b")
    assert "<script>" not in episode._repr_html_()
    assert len(ET.fromstring(episode.timeline()).findall("{*}circle")) == 2 * episode.hits == 20


def test_grades_move_the_ranking_and_outlive_a_new_run(demo, tmp_path):
    study = portent.run(demo, tmp_path / "study")
    rows = study.top().to_pylist()
    pairs = [(row["antecedent"], row["consequent"]) for row in rows]
    for pair in pairs:
        study.grade(*pair, 4 if pair == pairs[-1] else 0)
    subprocess.run(["portent", "train", study.folder, "-o", tmp_path / "mine.forest"], check=True)
    by_model = study.top(model=tmp_path / "mine.forest")
    study.train()
    assert study.top().equals(by_model)
    assert study.explain(*pairs[0]).score - study.explain(*pairs[-1]).score < rows[0]["score"] - rows[-1]["score"]
    assert portent.run(demo, tmp_path / "study").grades == study.grades
    assert len(study.grades) == len(pairs)


def test_grades_may_come_from_a_column_with_blanks(demo, tmp_path):
    study = portent.run(demo, tmp_path / "study")
    sheet = study.top(3).to_pandas().assign(grade=[3, None, 0])
    for row in sheet.itertuples():
        study.grade(row.antecedent, row.consequent, row.grade)
    assert sorted(study.grades.values()) == [0, 3]
    with pytest.raises(portent.UsageError, match="whole number"):
        study.grade(sheet.antecedent[0], sheet.consequent[0], 2.5)


def test_when_lists_the_happenings_of_any_wording(tmp_path):
    posts = pd.DataFrame(
        {
            "time": ["2021-03-01", "2021-03-01", "2021-04-02", "2021-05-03"],
            "text": [
                "Blast in Kabul kills 12",
                "Kabul blast kills 12",
                "Mayor resigns",
                "Explosion injures 16 in Lagos",
            ],
        }
    )
    study = portent.run(posts, tmp_path / "study")
    assert study.when("an explosion").select(["time", "posts"]).to_pydict() == {
        "time": ["2021-03-01", "2021-05-03"],
        "posts": [2, 1],
    }
    assert study.when("an explosion", near=True).column_names == ["time", "text", "posts", "link", "standing"]


def test_a_claim_takes_a_series_and_edits_and_writes_a_page(tmp_path: Path) -> None:
    days = pd.date_range("2021-01-01", periods=200)
    events = pd.DataFrame({"time": days, "event": ["bell" if day % 10 == 5 else "rain" for day in range(200)]})
    study = portent.run(events, tmp_path / "study")
    prices = pd.Series([90.0 if day % 10 == 5 else 100.0 for day in range(200)], index=days)
    claim = "the Dow falls by 5% on the same day as bell"
    assert study.explain(claim, series={"Dow": prices}).hits == 20
    assert study.edit("bell", strike="2021-01-06") == study.edits
    episode = study.explain(claim, series={"Dow": prices}, output=tmp_path / "claim.html", note="For Sam")
    assert (episode.hits, episode.edits) == (19, study.edits)
    assert "For Sam" in (tmp_path / "claim.html").read_text()
