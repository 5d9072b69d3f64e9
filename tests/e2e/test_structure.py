"""The lint check of the C code's shape finds what it is there to find."""

import subprocess
import sys

import pytest

from harness import ROOT

SOUND = {"engine/common/a.h": "", "server/games/a.c": "server/net/a.h", "server/net/a.h": ""}


def check(folder, files):
    for name, included in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(included and f'#include "{included}"\n')
    command = [sys.executable, ROOT / "scripts" / "check_structure.py", folder]
    return subprocess.run(command, capture_output=True, text=True)


def test_angle_brackets_hide_nothing(tmp_path):
    assert check(tmp_path, SOUND).returncode == 0
    (tmp_path / "server/net/b.c").write_text("#include <stdio.h>\n#include <server/games/a.h>\n")
    assert check(tmp_path, SOUND).stderr.count("not below") == 1


def test_includes_that_go_one_way_pass(tmp_path):
    assert check(tmp_path, SOUND).returncode == 0


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"server/net/a.c": "server/games/a.h"}, "server/net/a.c includes server/games/a.h"),
        ({"server/net/a.c": "server/serve.h"}, "server/net/a.c includes server/serve.h"),
        ({"engine/common/a.c": "protocol/text/a.h"}, "not below"),
        ({"engine/common/a.c": "tools/match/a.h"}, "not below"),
        ({"server/new/a.c": ""}, "server/new/ has no place"),
        ({f"tools/load/{n}.c": "" for n in range(21)}, "tools/load/ has 21 C files"),
    ],
)
def test_a_fault_is_named(tmp_path, files, fault):
    result = check(tmp_path, SOUND | files)
    assert result.returncode == 1
    assert fault in result.stderr
