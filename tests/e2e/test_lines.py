"""Framing, ordering and bad input: what holds for every op."""

import json
import socket

import pytest

from harness import wait_until

ENDLESS = {"moves": "h8 i9", "time_ms": 600_000}


@pytest.mark.parametrize(
    "sent",
    [
        b'{"op":"ping"}\r\n',
        b'\xef\xbb\xbf{"op":"ping"}\n',
        b'\n\r\n  \t\n   {"op":"ping"}  \n',
        b'{"op":" PING "}\n',
        b'{"op":"ping"}',
    ],
)
def test_a_line_is_read_however_it_was_saved(wire, sent):
    wire.socket.sendall(sent)
    wire.socket.shutdown(socket.SHUT_WR)
    assert wire.lines.read() == b'{"ok":true}\n'


def test_a_line_may_arrive_a_byte_at_a_time(wire):
    for byte in '{"id":"é","op":"queens.count","n":6}\n'.encode():
        wire.socket.sendall(bytes([byte]))
    reply = wire.reply()
    assert (reply["id"], reply["count"]) == ("é", 4)


BAD_LINES = [
    (b'{"op":"ping"', "bad_json", None, "on one line"),
    (b"[1,2]", "bad_json", None, "object"),
    (b'{"op":"ping"} {"op":"ping"}', "bad_json", None, "byte"),
    (b'{"op":"ping","op":"quit"}', "bad_json", None, "duplicate"),
    (b'{"op":"\xff\xfe"}', "bad_json", None, "byte"),
    (b'{"op":"queens.count","n":8\x00}', "bad_json", None, "NUL"),
    (rb'{"op":"game.new","name":"a\u0000"}', "bad_json", None, "byte 33: a string may not hold"),
    (rb'{"op":"ping","\u0000":1}', "bad_json", None, "the NUL character"),
    (b'{"op":"queens.count","n":1e999}', "bad_json", None, "byte 30: the number that ends there"),
    (b'{"op":"queens.count","n":-1e999}', "bad_json", None, "too large"),
    (b'{"op":"game.start"}', "unknown_op", "op", '"game.start"; "help"'),
    (b"[" * 100_000, "bad_json", None, "depth"),
    (b"{}", "bad_argument", "op", "needs an op"),
    (b'{"op":7}', "bad_argument", "op", "string"),
    (b'{"op":"game.mvoe"}', "unknown_op", "op", "game.move"),
    (b'{"op":"ping","id":[]}', "bad_argument", "id", "integer"),
    (b'{"op":"game.new","levle":3}', "bad_argument", "levle", '"level"'),
    (b'{"op":"game.new","level":11}', "bad_argument", "level", "1 to 10"),
    (b'{"op":"game.new","level":"3"}', "bad_argument", "level", "whole number"),
    (b'{"op":"game.new","level":2.5}', "bad_argument", "level", "whole number"),
    (b'{"op":"game.new","level":4294967299}', "bad_argument", "level", "4294967299"),
    (b'{"op":"game.new","level":99999999999999999999}', "bad_argument", "level", "large"),
    (b'{"op":"game.new","rule":"go"}', "bad_argument", "rule", "renju"),
    (b'{"op":"game.new","size":27}', "bad_argument", "size", "5 to 26"),
    (b'{"op":"game.new","size":9,"width":10}', "bad_argument", "width", "either"),
    (b'{"op":"game.new","token":"short"}', "bad_argument", "token", "22"),
    (b'{"op":"game.new","name":"a\\u001b[2J"}', "bad_argument", "name", "control"),
    (b'{"op":"game.new","clock":{}}', "bad_argument", "clock", "initial_ms"),
    (b'{"op":"game.new","trace":true}', "bad_argument", "trace", "classic"),
    (b'{"op":"game.new","engine":"classic","depth":7}', "bad_argument", "depth", "1 to 6"),
    (b'{"op":"game.move"}', "bad_argument", "move", "needs"),
    (b'{"op":"game.move","move":"z99"}', "bad_argument", "move", "off the board"),
    (b'{"op":"game.move","move":"8h"}', "bad_argument", "move", "not a point"),
    (b'{"op":"game.move","move":"a1 a2"}', "bad_argument", "move", "one point"),
    (b'{"op":"game.move","move":"h8"}', "occupied", "move", "h8"),
    (b'{"op":"game.get","id":1}', "bad_argument", "game", "name its game"),
    (b'{"op":"game.get","game":"g0123456789abcdef"}', "not_found", "game", "no game"),
    (b'{"op":"job.get","job":"mine"}', "not_found", "job", "no job"),
    (b'{"op":"position.get","moves":"h8 H8"}', "occupied", "moves", "move 2"),
    (b'{"op":"position.get","moves":[8]}', "bad_argument", "moves", "moves[0]"),
    (b'{"op":"position.analyze","time_ms":600001}', "too_large", "time_ms", "600000"),
    (b'{"op":"help","topic":"nothing"}', "bad_argument", "topic", "no op"),
]


def test_a_bad_line_names_its_cause_and_costs_nothing_else(wire):
    wire.ok("game.new", level=1, moves="h8 i9")
    before = wire.ok("game.get")
    for line, code, field, cause in BAD_LINES:
        wire.socket.sendall(line + b"\n")
        error = wire.reply()["error"]
        assert (error["code"], error.get("field")) == (code, field), line[:80]
        assert cause in error["message"], line[:80]
    assert wire.ok("game.get") == before


def test_values_are_taken_as_other_languages_write_them(wire):
    state = wire.ok("Game.New", level=3.0, rule=" Renju", color="BLACK", name=None, size=None)
    assert (state["settings"]["level"], state["rule"], state["width"]) == (3, "renju", 15)


@pytest.mark.parametrize("request_id", [0, -5, 2**63 - 1, "", 'a"\\\n', "日本"])
def test_an_id_comes_back_on_replies_and_refusals(wire, request_id):
    assert wire.ask("ping", id=request_id) == {"id": request_id, "ok": True}
    assert wire.ask("pnig", id=request_id)["id"] == request_id


@pytest.mark.threaded
def test_requests_without_an_id_are_answered_in_order(wire):
    sizes = [11, 1, 9, 4, 12, 6] * 60
    script = "".join(json.dumps({"op": "queens.solve", "n": n}) + "\n" for n in sizes)
    wire.socket.sendall(script.encode())
    assert [len(wire.reply()["solution"]) for _ in sizes] == sizes


def test_a_request_with_an_id_does_not_wait_for_earlier_ones(wire):
    wire.send("position.analyze", id="slow", **ENDLESS)
    assert wire.ask("queens.count", id="quick", n=8)["id"] == "quick"


def test_quit_answers_what_is_pending_and_takes_no_more(wire):
    wire.socket.sendall(
        b'{"id":1,"op":"position.analyze","moves":"h8","time_ms":50}\n'
        b'{"id":2,"op":"quit"}\n{"id":3,"op":"ping"}\n'
    )
    lines = [json.loads(line) for line in wire.lines if line.strip()]
    assert sorted(line["id"] for line in lines if "ok" in line) == [1, 2]


def test_a_half_closed_client_gets_spaces_and_its_work_stops_when_it_leaves(server, wire):
    wire.ok("game.new", moves="h8 i9")
    wire.send("game.hint", time_ms=600_000)
    wire.socket.shutdown(socket.SHUT_WR)
    assert wire.lines.read(1) == b" "
    observer = server.connect()
    assert observer.ok("stats")["queues"]["long"]["running"] == 1
    wire.close()
    wait_until(lambda: observer.ok("stats")["queues"]["long"]["running"] == 0)


def test_a_web_page_cannot_drive_the_port(server, wire):
    wire.socket.sendall(b'POST / HTTP/1.1\r\nHost: localhost\r\n\r\n{"op":"game.new"}\n')
    assert wire.lines.read() == b""
    assert server.connect().ok("stats")["games"] == 0


def test_hello_help_and_stats_describe_the_server(wire):
    hello = wire.ok("hello")
    assert (hello["name"], hello["protocol"]) == ("queenstone", 1)
    assert hello["limits"]["line_bytes"] == 1 << 20

    (topic,) = wire.ok("help", topic="game.new")["ops"]
    assert topic in wire.ok("help")["ops"]
    level = next(arg for arg in topic["args"] if arg["name"] == "level")
    assert (level["type"], level["min"], level["max"]) == ("integer", 1, 10)

    wire.ok("game.new")
    stats = wire.ok("stats")
    assert (stats["connections"], stats["games"], stats["jobs"]) == (1, 1, 0)
    assert stats["latencies"]["help"]["count"] == 2
