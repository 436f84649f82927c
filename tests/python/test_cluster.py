import os
import signal

import distributed
import pandas as pd
import portent
import pyarrow.parquet as pq
import pytest


@pytest.fixture(scope="module")
def client():
    with distributed.Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        yield client


@pytest.fixture(scope="module")
def parts(demo, tmp_path_factory):
    """The demo in three files, with a stray date, and a surname that only another file gives in full."""
    folder = tmp_path_factory.mktemp("parts")
    posts = pd.read_csv(demo)
    posts.loc[0] = ["1970-01-01T00:00:00Z", "Police arrest mayor", 1, "fiction"]
    posts.loc[3] = ["2021-01-02T00:00:00Z", "Novelist Ilsabet Corvane wins prize", 1, "fiction"]
    posts.loc[4] = ["2021-01-03T00:00:00Z", "Corvane dies", 1, "fiction"]
    posts.loc[5] = ["2021-01-03T00:00:00Z", "Startup shopkick sues eBay after Rovers finish 4th", 1, "fiction"]
    for number in range(3):
        posts[number::3].to_csv(folder / f"{number}.csv", index=False)
    return folder


class DieOnce(distributed.WorkerPlugin):
    """Kills the first worker that starts its second task."""

    def __init__(self, mark):
        self.mark, self.started = mark, 0

    def transition(self, key, start, finish, **_):
        self.started += finish == "executing"
        if self.started == 2 and not self.mark.exists():
            self.mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)


def test_extraction_and_mining_equal_one_process(client, parts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    events = portent.extract(parts)
    assert portent.extract(parts, client=client).equals(events)
    assert portent.mine(events, client=client).equals(portent.mine(events))
    assert portent.mine(events, count=True, client=client) == portent.mine(events, count=True)
    assert os.listdir(tmp_path) == []


@pytest.mark.filterwarnings("ignore::portent.SkippedRows")
def test_a_study_equals_one_process_though_a_worker_is_killed(client, parts, tmp_path):
    alone = portent.run(parts, tmp_path / "alone", to="2023-06-30")
    client.register_plugin(DieOnce(tmp_path / "died"))
    spread = portent.run(parts, tmp_path / "spread", to="2023-06-30", client=client)
    assert (tmp_path / "died").exists()
    assert spread.manifest == alone.manifest
    for table in alone.folder.glob("*.parquet"):
        assert pq.read_table(spread.folder / table.name).equals(pq.read_table(table)), table.name


def test_a_parquet_file_is_split_between_its_groups_of_rows(client, tmp_path):
    posts = pd.DataFrame({"time": "2021-01-02", "text": [""] * 199_999 + ["Police arrest mayor", "Mayor resigns"]})
    posts.to_parquet(tmp_path / "posts.parquet", row_group_size=100_000)
    portent.extract(tmp_path / "posts.parquet", tmp_path / "events.parquet", client=client)
    events = pq.read_table(tmp_path / "events.parquet").to_pandas()
    assert events[events["mode"] != "none"]["post"].tolist() == [199_999, 200_000]


def test_a_workers_error_reaches_the_caller(client, tmp_path):
    (tmp_path / "bad.csv").write_text("time,text\nsoon,Dog bites man\n")
    with pytest.raises(portent.Error, match="bad.csv:2"):
        portent.run(tmp_path / "bad.csv", tmp_path / "study", client=client)
    assert os.listdir(tmp_path) == ["bad.csv"]
