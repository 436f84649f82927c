"""portent collect, against a server on loopback that follows Bluesky's lexicon."""

import datetime
import gzip
import http.server
import json
import subprocess
import threading
import urllib.parse

import portent
import pytest

NOW = datetime.datetime.now(datetime.UTC)
RSS = b"""<?xml version="1.0"?><rss version="2.0"><channel><title>Wire</title>
<item><guid>1</guid><title>=Police arrest mayor</title><pubDate>Tue, 13 Mar 2012 09:05:00 GMT</pubDate></item>
<item><guid>2</guid><title>Storm hits coast</title></item></channel></rss>"""


def post(number, reposts=1):
    time = (NOW - datetime.timedelta(hours=6 * (300 - number))).isoformat()
    author = {"did": "did:plc:x", "handle": "news.test"}
    record = {"text": f"Police arrest {number} suspects", "createdAt": time}
    uri = f"at://did:plc:x/app.bsky.feed.post/{number}"
    return {"post": {"uri": uri, "author": author, "record": record, "repostCount": reposts, "indexedAt": time}}


class Handler(http.server.BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        url = urllib.parse.urlparse(self.path)
        query = dict(urllib.parse.parse_qsl(url.query))
        server = self.server
        if url.path == "/rss":
            return self.reply(200, RSS)
        if url.path == "/bomb":
            return self.reply(200, gzip.compress(bytes(20 << 20)), Content_Encoding="gzip")
        if url.path == "/stall":
            server.stalled.set()
            return server.done.wait(10)
        if query.get("actor") != "news.test":
            return self.reply(400, b'{"error": "InvalidRequest", "message": "Profile not found"}')
        server.requests += 1
        if status := server.failures.pop(server.requests, None):
            return self.reply(status, b'{"error": "Failed"}', Retry_After=1)
        before = int(query.get("cursor", "before&9999").removeprefix("before&"))
        numbers = sorted((n for n in server.posts if n < before), reverse=True)[: int(query["limit"])]
        repost = {**post(-1), "reason": {"$type": "app.bsky.feed.defs#reasonRepost"}}
        page = {"feed": [repost] + [server.posts[n] for n in numbers]}
        if numbers and numbers[-1] > 0:
            page["cursor"] = f"before&{numbers[-1]}"
        return self.reply(200, json.dumps(page).encode())


@pytest.fixture
def server():
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.failures, server.requests = {n: post(n) for n in range(250)}, {}, 0
        server.stalled, server.done = threading.Event(), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.done.set()
        server.shutdown()


def command(server, archive, *arguments):
    return ["portent", "collect", "--bluesky-service", server.url, "-o", archive, *arguments]


def collect(*arguments):
    return subprocess.run(command(*arguments), capture_output=True, text=True)


def rows(archive):
    return [json.loads(line) for line in archive.read_text().splitlines()]


@pytest.mark.parametrize("name", ["news.jsonl", "news.csv", "news.parquet"])
def test_a_second_call_adds_what_is_new_and_refreshes_counts(server, tmp_path, name):
    sources = tmp_path / name, "@news.test", f"{server.url}/rss"
    assert "250 new posts" in collect(server, *sources).stderr
    server.posts |= {249: post(249, reposts=70), 250: post(250)}
    server.requests = 0
    second = collect(server, *sources)
    assert "1 new post, 1 refreshed" in second.stderr and "rss: 0 new posts" in second.stderr
    assert server.requests == 1
    assert max(portent.extract(tmp_path / name)["weight"].to_pylist()) == 70


def test_a_rate_limit_is_waited_out(server, tmp_path):
    server.failures = {2: 429}
    assert collect(server, tmp_path / "a.jsonl", "news.test").returncode == 0
    assert len(rows(tmp_path / "a.jsonl")) == 250


@pytest.mark.parametrize(("failures", "options"), [({2: 400}, []), ({}, ["--limit", "100"])])
def test_a_call_that_stops_early_leaves_no_hole(server, tmp_path, failures, options):
    server.failures = failures
    collect(server, tmp_path / "a.jsonl", "news.test", *options)
    assert len(rows(tmp_path / "a.jsonl")) == 100
    server.posts[250] = post(250)
    collect(server, tmp_path / "a.jsonl", "news.test", *options)
    collect(server, tmp_path / "a.jsonl", "news.test", *options)
    assert len(rows(tmp_path / "a.jsonl")) == 251
    assert not any(row["resume"] for row in rows(tmp_path / "a.jsonl"))


def test_failing_sources_do_not_lose_the_others(server, tmp_path):
    sources = ["gone.test", f"{server.url}/bomb", f"{server.url}/stall", f"{server.url}/rss"]
    (tmp_path / "list.txt").write_text("# mine\r\n" + "\r\n".join(sources))
    result = collect(server, tmp_path / "a.jsonl", tmp_path / "list.txt", "--timeout", "1")
    assert result.returncode == 1
    assert all(words in result.stderr for words in ["Profile not found", "larger than the limit", "Timeout"])
    assert len(rows(tmp_path / "a.jsonl")) == 2


def test_a_kill_leaves_the_archive_whole_and_a_second_collector_keeps_out(server, tmp_path):
    with subprocess.Popen(command(server, tmp_path / "a.jsonl", "news.test", f"{server.url}/stall")) as process:
        assert server.stalled.wait(10)
        assert "another portent collect" in collect(server, tmp_path / "a.jsonl", "news.test").stderr
        process.kill()
    assert len(rows(tmp_path / "a.jsonl")) == 250


def test_another_file_is_left_alone(server, tmp_path):
    (tmp_path / "mine.csv").write_text("time,text\n2012-03-13,Mine\n")
    assert "left alone" in collect(server, tmp_path / "mine.csv", "news.test").stderr
    assert (tmp_path / "mine.csv").read_text() == "time,text\n2012-03-13,Mine\n"
