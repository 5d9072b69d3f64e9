import re
import runpy
import subprocess

import pytest

from harness import ROOT

pytestmark = pytest.mark.heavy

EXPECTED = {
    "count_queens.py": "2279184 solutions",
    "first_game.py": "Winner: ",
    "many_games.py": " of 20",
    "own_agent.py": "6 games)",
    "study.py": "After six moves: win by",
    "two_players.py": "PB[strong]",
}
EXAMPLES = ROOT / "clients/python/examples"


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("[!g]*.py")))
def test_an_example_runs(name, port, monkeypatch, capsys):
    monkeypatch.setenv("QUEENSTONE_PORT", str(port))
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    assert EXPECTED[name] in capsys.readouterr().out


def test_the_librarys_manual_runs(port, blocking, monkeypatch):
    monkeypatch.setenv("QUEENSTONE_PORT", str(port))
    names = {}
    for block in blocks("python.md", "python"):
        names["client"] = blocking
        exec(block, names)


def test_qstones_manual_runs(environment, tmp_path):
    script = "".join(blocks("qstone.md", "sh"))
    script = "".join(line for line in script.splitlines(True) if "--human" not in line)  # it waits
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=tmp_path,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "73712 solutions" in done.stdout
