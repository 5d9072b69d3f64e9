"""The data folder: old versions open, and what is not ours is left alone."""

import shutil
import stat

import pytest

from harness import DATA, cases

from .probing import query, refusal_to_start, seat

FIXTURES = sorted((DATA / "store").glob("version-*.db"))


def contents(folder):
    """The -shm file is SQLite's scratch index, which every reader rebuilds."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".db-shm"}


def refusal_of(server):
    before = contents(server.data)
    message = refusal_to_start("--data", server.data)
    assert contents(server.data) == before
    assert str(server.data) in message
    return message


def includes(whole, part):
    if isinstance(part, dict):
        return all(key in whole and includes(whole[key], part[key]) for key in part)
    return whole == part


def test_the_current_version_has_a_fixture(server):
    [(version,)] = query(server, "PRAGMA user_version")
    assert {path.stem for path in FIXTURES} == {f"version-{v}" for v in range(1, version + 1)}


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
@pytest.mark.parametrize("counting", [False, pytest.param(True, marks=pytest.mark.heavy)])
def test_a_database_of_each_version_still_opens(start_server, tmp_path, fixture, counting):
    shutil.copy(fixture, tmp_path / "queenstone.db")
    server = start_server("--data", tmp_path)
    wire = server.connect()
    *others, count_under_way = cases(f"store/{fixture.stem}.jsonl")
    for case in [count_under_way] if counting else others:
        reply = wire.ask(**case["request"])
        assert includes(reply, case["reply"]), (case["what"], reply)
    assert " error " not in server.log()


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_newer_database_is_refused_and_left_untouched(server, wire, ending):
    wire.ok("game.new")
    query(server, "PRAGMA user_version = 1000")
    getattr(server, ending)()
    assert "a newer Queenstone wrote this database (version 1000" in refusal_of(server)


DAMAGE = {
    "not a database": lambda data: b"Dear diary,\n" * 1000,
    "cut short": lambda data: data[: len(data) // 2],
    "a bad header": lambda data: data[:16] + b"\xff" * 84 + data[100:],
    "a bad schema": lambda data: data.replace(b"CREATE TABLE games", b"CREATE TUBLE games"),
    "a lost page": lambda data: data[:-4096] + bytes(4096),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_refused_and_left_untouched(server, wire, damage):
    for _ in range(30):
        wire.ok("game.new")
    server.stop()
    path = server.data / "queenstone.db"
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert "the database is damaged" in refusal_of(server)


def test_a_missing_table_is_refused_and_left_untouched(server):
    server.stop()
    query(server, "DROP TABLE jobs")
    query(server, "PRAGMA journal_mode = DELETE")
    assert "no such table: jobs" in refusal_of(server)


def test_another_programs_database_is_refused_and_left_untouched(server):
    server.stop()
    (server.data / "queenstone.db").unlink()
    query(server, "CREATE TABLE recipes (name)")
    assert "not a Queenstone database" in refusal_of(server)


def test_a_second_server_is_refused_and_disturbs_nothing(server, wire):
    wire.ok("game.new", level=1)
    assert "another server is using" in refusal_of(server)
    wire.ok("game.move", move="h8")


def test_a_file_in_place_of_the_folder_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "Not a directory" in refusal_to_start("--data", tmp_path / "file")


@pytest.mark.parametrize(
    "damage",
    [
        "record = '{'",
        "record = '[]'",
        "record = json_set(record, '$.position.moves', 'h8 h8')",
        "record = json_set(record, '$.rev', -1)",
        """later_moves = ',["h8",1,0],["h8",1,0]'""",
        """later_moves = ',["h8",1'""",
    ],
)
def test_one_damaged_record_costs_only_its_own_game(server, wire, damage):
    damaged, sound = wire.ok("game.new"), wire.ok("game.new")
    server.stop()
    query(server, f"UPDATE games SET {damage} WHERE name = ?", damaged["game"])
    server.start()
    wire = server.connect()
    assert wire.refusal("game.resume", **seat(damaged))["code"] == "storage"
    wire.ok("game.resume", **seat(sound))


def test_only_its_owner_can_read_the_data(start_server, tmp_path):
    folder = tmp_path / "shared"
    folder.mkdir(0o755)
    start_server("--data", folder).connect().ok("game.new")
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}
