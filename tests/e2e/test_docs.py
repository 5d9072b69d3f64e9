"""The examples in the README and the reference work as printed, and the docs leave nothing out."""

import json
import os
import re
import subprocess
import sys

import pytest

from harness import PATIENCE, QUEENSTONE, ROOT, contract

README = (ROOT / "README.md").read_text()
PROTOCOL = (ROOT / "docs" / "protocol.md").read_text()
CLUB = (ROOT / "docs" / "club-protocol.md").read_text()
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text() + "\n" for page in PAGES)

# Of a challenge, an entry or a tournament: an example's stands for the one that the server draws.
DRAWN_NAME = r"\b[cet][0-9a-f]{16}\b"

# Fields of many ops, which the reference explains in one place.
DESCRIBED_ONCE = {"game", "token", "rev", "diagram", "job", "detach", "retry_key"}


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


@pytest.mark.parametrize("example", blocks(PROTOCOL + CLUB, "exchange"), ids=lambda text: text[:40])
def test_an_exchange_in_the_reference(server, example):
    wires, drawn = {}, {}
    for printed in example.splitlines():
        line = re.sub(DRAWN_NAME, lambda name: drawn.get(name[0], name[0]), printed)
        person, direction, text = re.fullmatch(r"(\w*)([<>]) (.*)", line).groups()
        if person not in wires:
            wires[person] = server.connect()
        if direction == ">":
            wires[person].socket.sendall(text.encode() + b"\n")
            continue
        while (real := wires[person].read()).get("event") == "progress":
            continue
        shown = json.loads(text.replace("…", '"…"'))
        for field in shown.keys() & real.keys():
            if re.fullmatch(DRAWN_NAME, str(shown[field])) and shown[field] not in drawn.values():
                drawn[shown[field]] = real[field]
                shown[field] = real[field]
        assert is_part_of(shown, real), real


def is_row_of(op, line):
    return line.startswith("| `") and f"`{op}`" in line.split("|")[1]


def table_after(term):
    return re.search(rf"\*\*{term}\*\*.*?\n(\|.*?)\n\n", PROTOCOL + CLUB, re.DOTALL)[1]


def names_in(text):
    return set(re.findall(r'(?<=`)"?([a-z][\w.-]*)(?=["`])', text))


def rows_of(op):
    """The op's rows in a table of ops, in whichever page."""
    tables = re.findall(r"^\| Op \|.*?\n\n", MANUAL, re.DOTALL | re.MULTILINE | re.IGNORECASE)
    return "\n".join(row for table in tables for row in table.splitlines() if is_row_of(op, row))


def entry_of(op):
    """Its rows, with the tables that they refer to; or its section, with its page's opening."""
    if rows := rows_of(op):
        terms = {"a position": "a position", "search settings": "search settings"}
        terms |= {"search result": "search result", "state": "state"}
        if rows in CLUB:
            terms |= {term: term for term in ("terms", "heading", "filters", "summary")}
            terms |= {"the challenge": "the challenge"}
            rows += "".join(rows_of(other) for other in re.findall(r"\| as `([\w.]+)`", rows))
            rows += " terms" * ("summary" in rows or "the challenge" in rows)
            rows += " `not_found` `storage`"  # as the page's opening says
        cited = [table_after(term) for words, term in terms.items() if words in rows]
        if "state" in rows:
            cited += [table_after("a position"), table_after("game's state")]
        others = [rows_of(other) for other in re.findall(r"as `([\w.]+)`", rows)]
        return "\n".join([rows, *cited, *others])
    for page in PAGES:
        opening, *sections = page.read_text().split("\n## ")
        for section in sections:
            if f"`{op}`" in section.partition("\n")[0]:
                return opening + section
    return ""


def fields_of(schema):
    return set(contract().forms(schema)[0]["properties"])


def words_in(schema, seen):
    """Every field's name and every choice, at any depth."""
    if isinstance(schema, list):
        return {word for each in schema for word in words_in(each, seen)}
    if not isinstance(schema, dict) or schema.get("$ref") in seen:
        return set()
    if "$ref" in schema:
        return words_in(
            contract().schemas[schema["$ref"].rpartition("/")[2]], seen | {schema["$ref"]}
        )
    own = {*schema.get("properties", []), *schema.get("enum", [])}
    return own | words_in(list(schema.values()), seen)


def errors_that_follow_from(fields):
    table = re.search(
        r"\| A request \| May be refused with \|\n.*?\n(.*?)\n\n", PROTOCOL, re.DOTALL
    )
    rows = [map(names_in, row.split("|")[1:3]) for row in table[1].splitlines()]
    return {code for causes, codes in rows if not causes or causes & fields for code in codes}


@pytest.mark.parametrize("name", contract().ops)
def test_an_ops_entry_names_its_fields_and_its_errors(name):
    op, named = contract().ops[name], names_in(entry_of(name))
    takes = fields_of(op["request"])
    assert name in named
    assert takes - named - DESCRIBED_ONCE == set()
    assert fields_of(op["reply"]) - named - DESCRIBED_ONCE - {"id", "ok", "status", "ms"} == set()
    assert set(op["errors"]) - named - errors_that_follow_from(takes) == set()


@pytest.mark.parametrize("name", contract().ops)
def test_an_ops_row_names_nothing_that_the_op_lacks(name):
    rows = rows_of(name)
    ops = [op for other, op in contract().ops.items() if f"`{other}`" in rows]
    known = words_in([[op["request"], op["reply"], *op["events"].values()] for op in ops], set())
    codes = set(contract().schemas["Error"]["properties"]["code"]["enum"]) - {
        "cancelled"
    }  # a status too
    declared = {word for op in ops for word in (*op["errors"], *op["events"])}
    assert names_in(rows) - (known - codes) - declared - set(contract().ops) == set()


def test_every_error_and_every_event_is_explained():
    for code in contract().schemas["Error"]["properties"]["code"]["enum"]:
        assert f"\n| `{code}` |" in MANUAL
    events = {event for op in contract().ops.values() for event in op["events"]}
    assert events - names_in(MANUAL) == set()


def situations(server):
    """Connections in each of the places where a command may be the right thing to type."""
    for lines in (["new 1", "a1"], ["new 1 swap2"], ["new 1 swap2 white"], ["queens 6 detach"]):
        person = server.connect()
        yield person, "".join(map(person.type, lines))
    host = server.connect()
    yield server.connect(), host.type("new human")
    for last_words in ("", "offer draw", "resign"):
        host, guest = server.connect(), server.connect()
        guest.type(re.search(r"join \w+ \w+", host.type("new human"))[0])
        host.type("h8")
        guest.type("i9")
        yield guest, host.type(last_words)


def works_somewhere(server, command):
    blanks = {"GAME": r"Game (\w+):", "TOKEN": r"resume \w+ (\w+)", "INVITE": r"join \w+ (\w+)"}
    for person, seen in situations(server):
        line = command
        for blank, pattern in (blanks | {"JOB": r"Job (\w+):"}).items():
            if found := re.search(pattern, seen):
                line = line.replace(blank, found[1])
        if "error:" not in person.type(line):
            return True
    return False


def test_the_plain_words_in_the_reference_work(start_server):
    server = start_server("--no-data", "--max-search-ms", 2000)
    rows = PROTOCOL.partition("| To | Type |")[2].partition("\n\n")[0]
    commands = re.findall(r"`([^`]+)`", rows)
    assert len(commands) > 30
    assert [command for command in commands if not works_somewhere(server, command)] == []
    assert not works_somewhere(server, "new level 11")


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
    usage = subprocess.check_output([QUEENSTONE, "serve", "--help"], text=True)
    options = set(re.findall(r"--[a-z-]+", usage))
    assert "--port" in options
    assert options <= set(re.findall(r"--[a-z-]+", MANUAL))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in README] == []
