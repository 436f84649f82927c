import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"
# Dask's workers and the examples are processes of their own.
os.environ["PYTHONPATH"] = str(BUILD / "python")
os.environ["PATH"] = f"{BUILD}:{os.environ['PATH']}"


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.csv"
    subprocess.run(["make_demo", ROOT / "examples/demo_stories.tsv", path], check=True)
    return path


@pytest.fixture(scope="session")
def study(demo):
    import portent

    return portent.run(demo, demo.parent / "study")
