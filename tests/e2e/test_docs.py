"""The examples in the README and the reference work as printed, and the docs leave nothing out."""

import json
import os
import re
import subprocess
import sys

import pytest

from harness import PATIENCE, QUEENSTONE, ROOT

README = (ROOT / "README.md").read_text()
PROTOCOL = (ROOT / "docs" / "protocol.md").read_text()
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    assert found, language
    return found


def is_part_of(shown, real):
    if isinstance(shown, dict):
        return all(name in real and is_part_of(shown[name], real[name]) for name in shown)
    if isinstance(shown, list):
        return len(shown) == len(real) and all(map(is_part_of, shown, real))
    return shown in ("…", real)


def assert_as_printed(printed, real):
    pattern = ".*".join(map(re.escape, printed.strip().split("…")))
    assert re.fullmatch(pattern, real.strip(), re.DOTALL), real


@pytest.mark.parametrize("example", blocks(PROTOCOL, "exchange"), ids=lambda text: text[:40])
def test_an_exchange_in_the_reference(server, example):
    wires = {}
    for line in example.splitlines():
        person, direction, text = re.fullmatch(r"(\w*)([<>]) (.*)", line).groups()
        if person not in wires:
            wires[person] = server.connect()
        if direction == ">":
            wires[person].socket.sendall(text.encode() + b"\n")
            continue
        while (real := wires[person].read()).get("event") == "progress":
            continue
        assert is_part_of(json.loads(text.replace("…", '"…"')), real), real


def test_the_reference_names_every_op_and_every_field(wire):
    named = set(re.findall(r'`"?([\w.]+)["`]', PROTOCOL))
    for op in wire.ok("help")["ops"]:
        assert f"| `{op['op']}`" in PROTOCOL or f", `{op['op']}` |" in PROTOCOL
        for arg in op["args"]:
            assert {arg["name"], *(each["name"] for each in arg.get("members", []))} <= named, op


def test_the_plain_words_in_the_reference_are_understood(wire):
    rows = PROTOCOL.partition("| To | Type |")[2].partition("\n\n")[0]
    commands = re.findall(r"`([^`]+)`", rows)
    assert len(commands) > 30
    for command in commands:
        assert "help" not in wire.type(command).partition("error:")[2], command


def test_the_readmes_netcat_game(server):
    (example,) = blocks(README, "words")
    typed = "".join(re.findall(r"^> (.*\n)", example, re.MULTILINE))
    command = ["nc", "-N", "localhost", str(server.port)]
    real = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=PATIENCE)
    assert_as_printed(re.sub(r"^> .*\n", "", example, flags=re.MULTILINE), real.stdout)


def test_the_readmes_one_liner(server):
    (example,) = blocks(README, "console")
    command, printed = example.removeprefix("$ ").replace("5588", str(server.port)).split("\n", 1)
    real = subprocess.check_output(command, shell=True, text=True, timeout=PATIENCE)
    assert_as_printed(printed, real.splitlines()[-1])


def test_the_readmes_python_example(server):
    (example,) = blocks(README, "python")
    real = subprocess.check_output(
        [sys.executable, "-c", example.replace("5588", str(server.port))],
        env={**os.environ, "PYTHONPATH": str(ROOT / "clients" / "python" / "src")},
        text=True,
        timeout=PATIENCE,
    )
    assert "a b c d e" in real
    assert real.endswith("92\n")


def test_every_option_is_documented():
    manual = "".join(page.read_text() for page in PAGES)
    usage = subprocess.check_output([QUEENSTONE, "serve", "--help"], text=True)
    options = set(re.findall(r"--[a-z-]+", usage))
    assert "--port" in options
    assert options <= set(re.findall(r"--[a-z-]+", manual))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in README] == []
