"""Inputs past a limit are refused under a cap on memory and time, and Ctrl-C loses nothing."""

import os
import resource
import signal
import subprocess

import pytest


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("long.csv", lambda: "time,text\n2012-03-13," + "x " * 20_000_000, "long.csv:2: the row is longer"),
        ("long.jsonl", lambda: '{"time": "2012-03-13", "text": "' + "x " * 20_000_000 + '"}', "longer than the limit"),
        ("deep.json", lambda: "[" * 5_000_000 + "]" * 5_000_000, "nested deeper"),
        ("span.csv", lambda: "time,event\n0,a\n1000000000000000,b\n", "past the limit"),
    ],
)
def test_an_input_past_a_limit_is_refused(tmp_path, name, content, words):
    (tmp_path / name).write_text(content())
    command = ["portent", "run", name, "-o", "study", "--threads", "2"]
    result = subprocess.run(command, cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True)
    assert result.returncode == 1 and words in result.stderr
    assert os.listdir(tmp_path) == [name]


def test_ctrl_c_leaves_the_earlier_study(demo, tmp_path):
    subprocess.run(["portent", "run", demo, "-o", tmp_path / "study"], check=True, capture_output=True)
    before = {path.name: path.read_bytes() for path in (tmp_path / "study").iterdir()}
    os.mkfifo(tmp_path / "slow.csv")
    with subprocess.Popen(["portent", "run", "slow.csv", "--min-sup", "5", "-o", "study"], cwd=tmp_path) as run:
        with open(tmp_path / "slow.csv", "w") as pipe:
            run.send_signal(signal.SIGINT)
            pipe.write(demo.read_text())
    assert run.returncode == 130
    assert {path.name: path.read_bytes() for path in (tmp_path / "study").iterdir()} == before
    assert sorted(os.listdir(tmp_path)) == ["slow.csv", "study"]
