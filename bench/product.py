"""The whole product: against spaCy, and every command through every interface."""

import functools
import json
import subprocess
import sys
import urllib.parse
import urllib.request
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import portent
from measure import FACEBOOK, PEERS, PORTENT, REUTERS, WIRE, WORK, duration, header, once, row, timed, timed_call

SPACY_SAMPLE = 8000


def headlines(archive: Path) -> pd.DataFrame:
    if archive.is_dir():
        posts = pd.concat(map(pd.read_csv, sorted(archive.iterdir())))
        return pd.DataFrame(
            {"published": posts.status_published, "headline": posts.link_name.fillna(posts.status_message).fillna("")}
        )
    return pd.read_parquet(archive) if archive.suffix == ".parquet" else pd.read_csv(archive)


def spacy_rate(posts: pd.DataFrame) -> float:
    """Headlines a second on one core, from a sample, without loading the model."""
    posts.sample(SPACY_SAMPLE, random_state=1).to_csv(WORK / "sample.csv", index=False)
    return float(
        once(
            [sys.executable, PEERS / "spacy_events.py", "en_core_web_sm", WORK / "sample.csv", WORK / "spacy.csv"]
        ).output
    )


def against_spacy() -> None:
    distinct = headlines(REUTERS).drop_duplicates("headline")
    distinct.to_csv(WORK / "distinct.csv", index=False)
    rate = spacy_rate(distinct)
    header(f"{len(distinct):,} distinct headlines", "Headlines a second", "Ratio")
    row("`en_core_web_sm`, one core", f"{rate:,.0f}", "1×")
    for threads in (1, 2):
        seconds = timed(
            PORTENT, "extract", WORK / "distinct.csv", "-o", WORK / "events.csv", "--threads", threads
        ).seconds
        row(
            f"`portent extract --threads {threads}`",
            f"{len(distinct) / seconds:,.0f}",
            f"{len(distinct) / seconds / rate:.0f}×",
        )

    header("Archive", "Rows", "`en_core_web_sm` parses them in", "`portent run`", "Ratio", "Memory")
    for archive in (FACEBOOK, REUTERS, WIRE):
        run = once([PORTENT, "run", archive, "-o", WORK / archive.name.split(".")[0]])
        posts = headlines(archive)
        parse = len(posts) / spacy_rate(posts)
        row(
            archive.name,
            f"{len(posts):,}",
            duration(parse),
            duration(run.seconds),
            f"{parse / run.seconds:.0f}×",
            f"{run.megabytes:,.0f} MB",
        )


def fetch(address: str) -> None:
    urllib.request.urlopen(address).read()


def page_times(study: Path, a: str, b: str) -> dict[str, float]:
    queries = {
        "list": "episodes",
        "search": "episodes?q=police",
        "episode": "explain?shown=50&" + urllib.parse.urlencode({"antecedent": a, "consequent": b}),
    }
    with subprocess.Popen([PORTENT, "serve", study, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        address = next(word for word in server.stdout.readline().split() if word.startswith("http")).rstrip("/")
        try:
            return {
                f"explorer, {name}": timed_call(functools.partial(fetch, f"{address}/api/{query}")).seconds
                for name, query in queries.items()
            }
        finally:
            server.terminate()


def command_times(archive: Path, options: dict[str, str | int]) -> dict[str, float]:
    folder, events = WORK / "timed", WORK / "events.parquet"
    flags = [word for name, value in options.items() for word in ("--" + name.replace("_", "-"), value)]
    times: dict[str, float] = {}

    def both(name: str, arguments: list[object], call: Callable[[], object]) -> None:
        times[f"`{name}`"] = timed(PORTENT, *arguments).seconds
        times[f"`{name}` in Python"] = timed_call(call).seconds

    both("run", ["run", archive, "-o", folder, *flags], lambda: portent.run(archive, folder, **options))  # type: ignore[arg-type]
    both("extract", ["extract", archive, "-o", events], lambda: portent.extract(archive, events))
    both("mine --count", ["mine", events, "--count", *flags], lambda: portent.mine(events, count=True, **options))  # type: ignore[arg-type]
    both("top", ["top", folder], lambda: portent.Study(folder).top())
    first = portent.Study(folder).top(1).to_pylist()[0]
    a, b = first["antecedent"], first["consequent"]
    both("top --consequent", ["top", folder, "--consequent", b], lambda: portent.Study(folder).top(consequent=b))
    both("explain", ["explain", folder, a, b], lambda: portent.Study(folder).explain(a, b))
    commonest = portent.Study(folder).top(1, by="support").to_pylist()[0]
    times["`explain`, commonest pair"] = timed(
        PORTENT, "explain", folder, commonest["antecedent"], commonest["consequent"]
    ).seconds
    assert json.loads((folder / "study.json").read_text())["counts"]["episodes"] > 0
    return times | page_times(folder, a, b)


def every_command() -> None:
    tiny = WORK / "tiny.csv"
    texts = ["Police arrest mayor", "Storm hits coast"] * 5
    tiny.write_text("time,text\n" + "".join(f"2012-03-{10 + day},{text}\n" for day, text in enumerate(texts)))
    cases: dict[str, tuple[Path, dict[str, str | int]]] = {
        "10 posts": (tiny, {}),
        "Reuters": (REUTERS, {}),
        "Reuters, hourly": (REUTERS, {"tick": "1h"}),
        "Reuters, 30 days": (REUTERS, {"max_interval": 30}),
        "The wire": (WIRE, {}),
    }
    columns = [command_times(*case) for case in cases.values()]
    header("", *cases)
    for name in columns[0]:
        row(name, *(duration(column[name]) for column in columns))
    print(f"\n`--help` takes {duration(timed(PORTENT, '--help').seconds)}.")
