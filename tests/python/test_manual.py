"""The manual's commands and examples run, and print what it says."""

import re
import shutil
import subprocess
import sys

import pytest


@pytest.fixture
def checkout(tmp_path, demo):
    """A folder as `pixi run demo` leaves it, with the reader's own headlines."""
    (tmp_path / "build").mkdir()
    (tmp_path / "build/portent").symlink_to(shutil.which("portent"))
    shutil.copy(demo, tmp_path / "build/demo.csv")
    shutil.copy(demo, tmp_path / "headlines.csv")
    return tmp_path


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def output_of(command, folder):
    if "portent serve" not in command:
        return subprocess.check_output(command, shell=True, cwd=folder, text=True)
    with subprocess.Popen(
        f"exec {command.split('#')[0]} --port 0", shell=True, cwd=folder, stdout=subprocess.PIPE, text=True
    ) as server:
        address = server.stdout.readline()
        server.terminate()
    assert "http://127.0.0.1" in address
    return address


@pytest.mark.parametrize("name", ["README.md", "docs/walkthrough.md"])
def test_a_pages_commands_print_what_it_shows(root, checkout, name):
    # CI runs the pixi commands themselves.
    commands = [line for block in blocks(root / name, "sh") for line in block.splitlines() if "pixi" not in line]
    assert commands
    printed = "".join(output_of(command, checkout) for command in commands)
    for line in "".join(blocks(root / name, "text")).splitlines():
        assert line in printed


def test_the_python_page_runs(root, checkout):
    code = blocks(root / "docs/python.md", "python")[0]
    assert "Followed" in subprocess.check_output([sys.executable, "-c", code], cwd=checkout, text=True)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("journalist", "20. After"),
        ("fact_checker", "Misses: none"),
        ("analyst", "q_value"),
        ("researcher", "A → C in [6, 7]"),
    ],
)
def test_an_example_runs(root, checkout, name, words):
    command = [sys.executable, root / f"examples/{name}.py", "headlines.csv"]
    assert words in subprocess.check_output(command, cwd=checkout, text=True)


def test_every_link_leads_somewhere(root):
    for page in [root / "README.md", *(root / "docs").glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], anchor
