"""The daily loop: the walk-through's commands against a feed on loopback, and the same in Python and the API."""

import contextlib
import datetime
import email.utils
import http.server
import json
import re
import shutil
import subprocess
import threading
import urllib.error
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import portent
import pyarrow as pa
import pytest

ATOM = "{http://www.w3.org/2005/Atom}"
STRIKE, SURGE = "Miners strike over pay in Valdoria", "Copper surges to a new high"
CLAIM = "whenever miners strike, copper rises"


def headlines(day: int) -> list[tuple[datetime.datetime, str]]:
    """Of a day in January 2024, when the demo's archive has ended."""
    noon = datetime.datetime(2024, 1, day, 12, tzinfo=datetime.UTC)
    texts = [f"Police arrest {day + 1} suspects", "Oil rises on supply worries", "Court jails driver"]
    return [(noon, text) for text in texts + {2: [STRIKE], 4: [SURGE], 11: [STRIKE]}.get(day, [])]


@contextlib.contextmanager
def feed_of(items: list[tuple[datetime.datetime, str]]) -> Iterator[str]:
    class Handler(http.server.BaseHTTPRequestHandler):
        def log_message(self, *_: Any) -> None:
            pass

        def do_GET(self) -> None:
            entries = "".join(
                f"<item><title>{text}</title><pubDate>{email.utils.format_datetime(time)}</pubDate></item>"
                for time, text in items
            )
            self.send_response(200)
            self.end_headers()
            self.wfile.write(f'<rss version="2.0"><channel><title>Wire</title>{entries}</channel></rss>'.encode())

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/rss"
        finally:
            server.shutdown()


@pytest.fixture
def folder(study: portent.Study, tmp_path: Path) -> Path:
    return Path(shutil.copytree(study.folder, tmp_path / "study"))


def test_the_walk_throughs_loop_tells_each_thing_once(root: Path, demo: Path, folder: Path) -> None:
    page = (root / "docs/walkthrough.md").read_text()
    loop, shown = (re.findall(rf"^```{kind}\n(.*?)^```", page, re.M | re.S)[0] for kind in ("bash", "log"))
    here = folder.parent
    subprocess.run(["portent", "watch", "study", CLAIM], cwd=here, check=True)
    items: list[tuple[datetime.datetime, str]] = []
    mail = {}
    with feed_of(items) as address:
        (here / "sources.txt").write_text(address)
        for first, last in [(1, 1), (2, 2), (3, 3), (4, 4), (5, 11), (12, 18), (19, 18)]:
            items[:] = items[-3:] + [item for day in range(first, last + 1) for item in headlines(day)]
            printed = subprocess.run(["sh", "-ec", loop], cwd=here, check=True, capture_output=True, text=True)
            mail[first] = printed.stdout + printed.stderr
    assert mail[1] == mail[3] == mail[19] == ""
    assert shown in mail[2]
    assert "Hit: copper rises on 2024-01-04" in mail[4]
    assert "Miss: the window closed on 2024-01-17" in mail[12]
    assert "Since: 1 hit out of 2" in mail[12]
    entries = ElementTree.parse(here / "alerts.xml").findall(f"{ATOM}entry/{ATOM}category")
    assert [entry.get("term") for entry in entries] == ["miss", "hit"]
    assert portent.Study(folder).top(200) == portent.run([demo, here / "news.jsonl"], here / "fresh").top(200)


def test_python_adds_watches_and_backtests(folder: Path) -> None:
    study = portent.Study(folder)
    assert study.watch(CLAIM)["named"] == "2023-12-31"
    times, texts = zip(*(item for day in range(1, 10) for item in headlines(day)), strict=True)
    assert study.add(pa.table({"time": times, "text": texts}))["new_posts"] == len(times)
    assert study.manifest["period"]["last"] == "2024-01-09"
    assert study.watches(new=True)[0]["since"]["hits"] == 1
    assert study.watches(new=True) == []
    study.unwatch(1)
    assert study.watches() == []
    link = study.top(1, by="significance", as_of=datetime.date(2022, 12, 31)).to_pylist()[0]
    assert link["later_hits"] > link["later_expected"]
    with pytest.raises(portent.UsageError, match="^as_of"):
        study.top(as_of="2030")


def test_the_api_adds_watches_and_backtests(folder: Path) -> None:
    with subprocess.Popen(["portent", "serve", folder, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        address = re.findall(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]

        def ask(path: str, body: object = None) -> bytes:
            data = None if body is None else json.dumps(body).encode()
            request = urllib.request.Request(f"{address}/api/{path}", data, {"Content-Type": "application/json"})
            with urllib.request.urlopen(request) as reply:
                return bytes(reply.read())

        try:
            assert json.loads(ask("watches", {"claim": CLAIM}))[0]["number"] == 1
            posts = [{"time": time.isoformat(), "text": text, "weight": 3} for time, text in headlines(2)]
            assert json.loads(ask("posts", {"posts": posts}))["new_posts"] == len(posts)
            assert json.loads(ask("watches"))[0]["alerts"][0]["closes"] == "2024-01-08"
            assert len(ElementTree.fromstring(ask("watches.atom")).findall(f"{ATOM}entry")) == 1
            assert "later_hits" in json.loads(ask("backtest?as_of=2022-12-31&n=1"))[0]
            for path, body in [("posts", {"posts": [1]}), ("watches", {}), ("watches", {"claim": 1})]:
                with pytest.raises(urllib.error.HTTPError, match="400"):
                    ask(path, body)
            assert json.loads(ask("watches", {"remove": 1})) == []
        finally:
            server.terminate()
