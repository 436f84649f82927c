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
        server.seen.append((self.path, self.headers["Authorization"]))
        if replies := server.replies.get(url.path):
            status, body, headers = replies.pop(0) if len(replies) > 1 else replies[0]
            return self.reply(status, body, **headers) if status else None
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
        pin = {**post(-2), "reason": {"$type": "app.bsky.feed.defs#reasonPin"}}
        page = {"feed": [pin, repost] + [server.posts[n] for n in numbers]}
        if numbers and numbers[-1] > 0:
            page["cursor"] = f"before&{numbers[-1]}"
        return self.reply(200, json.dumps(page).encode())


@pytest.fixture
def server():
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.failures, server.requests = {n: post(n) for n in range(250)}, {}, 0
        server.stalled, server.done = threading.Event(), threading.Event()
        server.replies, server.seen = {}, []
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


def feed(*items, **headers):
    body = "".join("<item>" + "".join(f"<{k}>{v}</{k}>" for k, v in item.items()) + "</item>" for item in items)
    xml = f'<rss xmlns:a10="http://www.w3.org/2005/Atom"><channel><title>Wire</title>{body}</channel></rss>'
    return 200, xml.encode(), headers


def collected(server, archive, *replies, options=()):
    server.replies["/feed"] = list(replies)
    result = collect(server, archive, f"{server.url}/feed", *options)
    return result, [(row["time"], row["text"]) for row in rows(archive)]


def test_an_item_gets_its_own_date_or_is_reported_and_left_out(server, tmp_path):
    items = feed(
        {"title": "a", "pubDate": "Tue, 13 Mar 2012 20:05:00 AEDT"},
        {"title": "b", "a10:updated": "2012-03-14T00:00:00Z"},
        {"title": "c", "pubDate": "03/25/2012"},
        {"title": "d", "pubDate": "last week"},
    )
    result, found = collected(server, tmp_path / "a.jsonl", items)
    assert found == [("2012-03-13T09:05:00Z", "a"), ("2012-03-14T00:00:00Z", "b"), ("2012-03-25T00:00:00Z", "c")]
    assert result.returncode == 1 and '1 item left out for a date such as "last week"' in result.stderr


def test_items_of_different_days_stay_apart_and_none_comes_twice(server, tmp_path):
    def item(day, title, **more):
        return {"title": title, "pubDate": f"2012-03-{day}T09:00:00Z", **more}

    live = {"link": "http://wire.test/live"}
    first = [item(13, "Briefing"), item(14, "Briefing"), item(13, "Storm nears", **live), item(13, "Old", guid=1)]
    second = [item(14, "Briefing"), item(15, "Briefing"), item(14, "Storm hits", **live), item(14, "Edited", guid=1)]
    for items in first, first, second, second, first:
        _, found = collected(server, tmp_path / "a.jsonl", feed(*items))
    assert sorted((time[8:10], text) for time, text in found) == [
        ("13", "Briefing"),
        ("13", "Old"),
        ("13", "Storm nears"),
        ("14", "Briefing"),
        ("14", "Storm hits"),
        ("15", "Briefing"),
    ]


def test_a_password_and_a_token_are_sent_but_neither_printed_nor_stored(server, tmp_path):
    server.replies["/feed"] = [feed({"title": "a", "guid": 1, "link": "http://wire.test/1?k=t0ps3cret"})]
    address = server.url.replace("//", "//ann:hunter2@")
    result = collect(server, tmp_path / "a.jsonl", f"{address}/feed?q=storm&k=t0ps3cret", f"{address}/x?t0ps3cret")
    assert server.seen[0] == ("/feed?q=storm&k=t0ps3cret", "Basic YW5uOmh1bnRlcjI=")
    shown = result.stdout + result.stderr + (tmp_path / "a.jsonl").read_text()
    assert "/feed?q=storm&k=***: 1 new post" in shown
    assert "hunter2" not in shown and "t0ps3cret" not in shown


@pytest.mark.parametrize("name", ["collected.csv", "collected.jsonl"])
@pytest.mark.parametrize("secrets", [False, True])
def test_an_archive_of_format_1_opens_whole_and_gains_nothing_twice(server, tmp_path, root, name, secrets):
    fixtures = root / "tests/fixtures/format1"
    server.replies["/rss"] = [(200, (fixtures / "feed.xml").read_bytes(), {})]
    source = f"{server.url}/rss"
    given = source.replace("//", "//ann:hunter2@") + "?key=t0ps3cret" if secrets else source
    stored = (fixtures / name).read_text()
    (tmp_path / name).write_text(stored.replace("http://127.0.0.1:8798/rss", given))
    assert ": 0 new posts" in collect(server, tmp_path / name, given).stderr
    public = f"{source}?key=***" if secrets else source
    assert (tmp_path / name).read_text() == stored.replace("http://127.0.0.1:8798/rss", public)


def test_the_charset_of_the_response_is_honoured(server, tmp_path):
    body = feed({"title": "Suárez scores", "pubDate": "2012-03-13"})[1].decode().encode("latin-1")
    reply = 200, body, {"Content_Type": 'application/rss+xml; charset="ISO-8859-1"'}
    assert collected(server, tmp_path / "a.jsonl", reply)[1] == [("2012-03-13T00:00:00Z", "Suárez scores")]


@pytest.mark.parametrize("first", [(None, b"", {}), (200, b"<rss>", {"Content_Length": 99})])
def test_a_dropped_connection_is_tried_again(server, tmp_path, first):
    result, found = collected(server, tmp_path / "a.jsonl", first, feed({"title": "a"}))
    assert result.returncode == 0 and len(found) == 1


def test_a_redirect_is_followed_but_not_for_ever(server, tmp_path):
    assert len(collected(server, tmp_path / "a.jsonl", (301, b"", {"Location": "/rss"}))[1]) == 2
    assert "redirects" in collected(server, tmp_path / "a.jsonl", (302, b"", {"Location": "/feed"}))[0].stderr


def test_ratelimit_reset_says_how_long_to_wait(server, tmp_path):
    waited, found = collected(server, tmp_path / "a.jsonl", (429, b"", {"RateLimit_Reset": 1}), feed({"title": "a"}))
    assert waited.returncode == 0 and len(found) == 1
    for reset in 3600, int(NOW.timestamp()) + 7200:
        result, _ = collected(server, tmp_path / "a.jsonl", (429, b"", {"RateLimit_Reset": reset}))
        assert "the server asks for a pause of" in result.stderr


def test_a_cards_title_stands_in_for_a_text_and_pins_and_empty_posts_are_left_out(server, tmp_path):
    server.posts = {n: post(n) for n in range(3)}
    for item in server.posts.values():
        item["post"]["record"]["text"] = ""
    server.posts[0]["post"]["embed"] = {"external": {"title": "A card"}}
    server.posts[1]["post"]["embed"] = {"record": {}, "media": {"external": {"title": "A card with a quote"}}}
    collect(server, tmp_path / "a.jsonl", "news.test")
    assert [row["text"] for row in rows(tmp_path / "a.jsonl")] == ["A card", "A card with a quote"]
