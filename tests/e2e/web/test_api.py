"""POST /api/OP: the ops over HTTP."""

import contextlib
import http.client
import json
import re
import socket
import subprocess
import time
from pathlib import Path

import pytest
import websocket

from harness import PATIENCE, QUEENSTONE, ROOT, contract, wait_until

LINES = {"Accept": "application/jsonl"}
EXAMPLES = re.findall(r"```console\n(.*?)```", (ROOT / "docs/http.md").read_text(), re.DOTALL)
KEY = "a key that is long enough to be one"


@pytest.fixture
def web(start_server):
    return lambda *flags: start_server("--http-port", "0", "--no-data", *flags)


@pytest.fixture
def server(web):
    return web()


@contextlib.contextmanager
def posting(server, op, body=None, headers=None, method="POST"):
    client = http.client.HTTPConnection("127.0.0.1", server.http_port, timeout=PATIENCE)
    body = json.dumps(body) if isinstance(body, dict) else body
    client.request(method, f"/api/{op}", body, headers or {})
    with contextlib.closing(client), client.getresponse() as response:
        yield response


def post(server, op, body=None, headers=None, method="POST"):
    """The response, with its `reply`, which is held to the schema and to the op's statuses."""
    with posting(server, op, body, headers, method) as response:
        response.reply = json.loads(response.read())
    contract().check_reply(response.reply, op)
    assert response.reply["ok"] == (response.status == 200)
    assert response.getheader("Content-Type") == "application/json"
    path = contract().document["paths"].get(f"/api/{op}")
    assert not path or response.status in (405, 411, *map(int, path["post"]["responses"]))
    return response


def raw(server, head, body=b""):
    link = socket.create_connection(("127.0.0.1", server.http_port), timeout=PATIENCE)
    link.sendall(head.replace("\n", "\r\n").encode() + b"\r\n" + body)
    return link


def read_all(link):
    with link, link.makefile("rb") as stream:
        return stream.read()


def cpu_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / 100


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda text: text[2:30])
def test_an_example_in_the_manual(server, example):
    lines = example.replace("5589", str(server.http_port)).splitlines()
    script = "\n".join(line[2:] for line in lines if line[:2] in ("$ ", "> "))
    printed = "\n".join(line for line in lines if line[:2] not in ("$ ", "> "))
    real = subprocess.check_output(["bash", "-c", script], text=True, timeout=PATIENCE)
    assert re.fullmatch(".*".join(map(re.escape, printed.split("…"))), real.strip(), re.DOTALL), (
        real
    )


def test_a_reply_is_the_one_that_a_connection_gets(server, wire):
    fields = {"rule": "renju", "moves": "f8 a1 g8 a15 h9 o1 h10 o15", "diagram": True}
    expected = wire.ok("position.get", **fields)
    for body in (
        fields,
        {"op": "Position.Get", "id": 7, **fields},
        b"\xef\xbb\xbf" + json.dumps(fields, indent=2).replace("\n", "\r\n").encode() + b"\r\n",
        json.dumps(fields) + " " * 100_000,
        json.dumps(fields, indent=10_000),
    ):
        assert post(server, "position.get", body).reply == expected


@pytest.mark.parametrize(
    ("op", "body", "status", "code", "cause"),
    [
        ("queens.count", '{"n":8', 400, "bad_json", "byte 6"),
        ("queens.count", "n=8", 400, "bad_json", "byte 1"),
        ("queens.count", "[8]", 400, "bad_json", "one JSON object"),
        ("queens.count", None, 400, "bad_argument", "needs n"),
        ("queens.count", {"op": "quit"}, 400, "bad_argument", "the body another"),
        ("ping", '{}\n{"op":"quit"}', 400, "bad_json", "end of file expected"),
        ("queens.cuont", {}, 404, "unknown_op", "queens.count"),
        ("", {}, 404, "unknown_op", "help"),
        ("game.get", {}, 400, "bad_argument", "needs game"),
        ("job.cancel", {}, 400, "bad_argument", "needs job"),
        ("game.get", {"game": "g0"}, 404, "not_found", "no game"),
        ("position.get", {"moves": "h8 h8"}, 409, "occupied", "h8"),
        ("position.analyze", {"time_ms": 600_001}, 413, "too_large", "600000"),
        pytest.param("ping", " " * 3_000_000, 413, "too_large", "1048576", id="long"),
        ("ping", iter([b"{}"]), 411, "bad_argument", "Content-Length"),
    ],
)
def test_a_refusal_has_its_status_and_its_cause(server, op, body, status, code, cause):
    response = post(server, op, body)
    assert (response.status, response.reply["error"]["code"]) == (status, code)
    assert cause in response.reply["error"]["message"]


def test_every_op_is_served_or_says_that_it_needs_a_connection(web):
    server = web("--max-search-ms", 10)
    for name, op in contract().ops.items():
        message = post(server, name).reply.get("error", {}).get("message", "")
        assert ("lasting connection" in message) == op["flags"]["needs_connection"], name
        assert (f"/api/{name}" in contract().document["paths"]) != op["flags"]["needs_connection"]
    response = post(server, "ping", method="GET")
    assert (response.status, response.getheader("Allow")) == (405, "POST, OPTIONS")


def test_the_schema_is_served_as_it_is_printed(server):
    command = ["curl", "-s", f"127.0.0.1:{server.http_port}/openapi.json"]
    assert json.loads(subprocess.check_output(command)) == contract().document
    assert subprocess.run([QUEENSTONE, "schema", "x"], capture_output=True).returncode == 2


def test_a_caller_plays_a_person_who_has_a_connection(server, wire):
    game = wire.ok("game.new", opponent="human")
    seat = post(server, "game.join", {"game": game["game"], "invite": game["invite"]}).reply
    wire.ok("game.move", move="h8")
    move = {"game": game["game"], "move": "i9"}
    assert post(server, "game.move", move).status == 403
    assert post(server, "game.move", move | {"token": seat["token"]}).status == 200
    wire.event("state", moves=["h8", "i9"])


@pytest.mark.threaded
def test_progress_comes_as_it_happens_and_a_cancel_ends_the_lines(server):
    with posting(server, "queens.count", {"n": 24}, LINES) as response:
        assert (response.status, response.getheader("Content-Type")) == (200, LINES["Accept"])
        event = json.loads(response.readline())
        contract().check_event(event, {"queens.count"})
        assert post(server, "job.cancel", {"job": event["job"]}).reply["status"] == "cancelled"
        assert json.loads(response.readlines()[-1])["error"]["code"] == "cancelled"
    assert post(server, "queens.count", {"n": 0}, LINES).status == 400


def test_a_long_solution_comes_in_parts_or_joined(server):
    fields = {"n": 100_001, "seed": 1}
    with posting(server, "queens.solve", fields, {"Accept": "application/x-ndjson"}) as response:
        *events, reply = map(json.loads, response)
    columns = [column for event in events for column in event.get("columns", [])]
    assert (reply["result"], sorted(columns)) == ("solved", list(range(fields["n"])))
    assert post(server, "queens.solve", fields).reply["solution"] == columns


@pytest.mark.threaded
@pytest.mark.parametrize("accept", ["*/*", LINES["Accept"]])
def test_hanging_up_stops_a_job_unless_it_is_detached(server, wire, accept):
    head = f"POST /api/queens.count HTTP/1.1\nAccept: {accept}\nContent-Length: 8\n"
    with raw(server, head, b'{"n":24}'):
        wait_until(lambda: wire.ok("stats")["jobs"] == 1)
    wait_until(lambda: (stats := wire.ok("stats"))["jobs"] == 0 and stats["connections"] == 1)
    job = post(server, "queens.count", {"n": 24, "detach": True}).reply["job"]
    assert wire.ok("job.get", job=job)["status"] in ("queued", "running")


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ("", b""),
        ("Content-Length: 0\n", b""),
        ("Content-Length: 2\n", b"{}\r\n"),
        ("Content-Length: 2\n", b"{}POST /api/ping HTTP/1.1\r\n\r\n"),
        ("Content-Length: 2\nConnection: Upgrade, HTTP2-Settings\nUpgrade: h2c\n", b"{}"),
    ],
)
def test_a_request_is_answered_once_however_it_is_framed(server, head, body):
    for version in ("1.0", "1.1"):
        answer = read_all(raw(server, f"POST /api/ping HTTP/{version}\n{head}", body))
        assert answer.startswith(b"HTTP/1.1 200 OK\r\n")
        assert answer.partition(b"\r\n\r\n")[2] == b'{"ok":true}\n'


def test_a_call_may_follow_a_page_on_one_socket_and_may_wait_to_be_invited(server):
    link = raw(server, "GET /healthz HTTP/1.1\n")
    assert link.recv(4096).endswith(b"ok\n")
    link.sendall(b"POST /api/ping HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n")
    assert link.recv(4096) == b"HTTP/1.1 100 Continue\r\n\r\n"
    link.sendall(b"{")
    link.sendall(b"}")
    assert read_all(link).endswith(b'{"ok":true}\n')


@pytest.mark.parametrize("length", ["-1", "2x", "", "9" * 30])
def test_a_length_that_is_no_length_is_refused(server, length):
    with raw(server, f"POST /api/queens.count HTTP/1.1\nContent-Length: {length}\n") as link:
        assert re.match(rb"HTTP/1.1 4(00|11|13) ", link.recv(4096))


def test_the_loop_rests_while_callers_wait(server, wire):
    head = "POST /api/position.analyze HTTP/1.1\nContent-Length: 32\n"
    body = b'{"moves":"h8 i9","time_ms":9000}'
    with contextlib.ExitStack() as stack:
        late = stack.enter_context(raw(server, head, body))
        stack.enter_context(raw(server, head, body + b"more"))
        stack.enter_context(raw(server, head, body[:5]))
        stack.enter_context(raw(server, "POST /api/nothing HTTP/1.1\n"))
        wait_until(lambda: wire.ok("stats")["jobs"] == 2)
        late.sendall(b"more")
        before = cpu_seconds(server)
        time.sleep(0.5)
        assert cpu_seconds(server) - before < 0.05


def test_the_key_goes_in_a_header(web, tmp_path):
    (tmp_path / "key").write_text(KEY)
    server = web("--key-file", tmp_path / "key")
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        response = post(server, "game.new", {}, headers)
        assert (response.status, response.getheader("WWW-Authenticate")) == (401, "Bearer")
    bearer = {"Authorization": f"Bearer {KEY}"}
    assert post(server, "hello", {}, bearer).status == 200
    assert post(server, "stats", " " * 50_000, bearer).reply["games"] == 0


def test_a_players_secret_and_the_admins_key_go_in_headers(web, tmp_path):
    (tmp_path / "admin").write_text(KEY)
    server = web("--admin-key-file", tmp_path / "admin")
    ann = {"queenstone-PLAYER": post(server, "player.new", {"name": "Ann"}).reply["secret"]}
    assert post(server, "player.get", {}, ann).reply["player"] == "Ann"
    game = post(server, "game.new", {"level": 1}, ann).reply["game"]
    move = {"game": game, "move": "h8"}
    assert [post(server, "game.move", move, who).status for who in ({}, ann)] == [403, 200]

    admin = {"Queenstone-Admin": KEY}
    closing = [post(server, "admin.signup", {"open": False}, who) for who in (ann, ann | admin)]
    assert [response.status for response in closing] == [403, 200]

    for wrong in (
        {"Queenstone-Player": "x" * 32},
        {"Queenstone-Player": "\xff"},
        ann | {"Queenstone-Admin": "x"},
    ):
        assert post(server, "game.new", {}, wrong).status == 401
    assert post(server, "stats").reply["latencies"]["game.new"]["count"] == 1


def test_other_sites_pages_are_refused_and_named_ones_may_read_the_answer(web):
    named = {"Origin": "https://club.example"}
    server = web("--web-origin", named["Origin"])
    for headers in ({"Origin": "https://other.example"}, {"Host": "other.example"}):
        for method in ("POST", "OPTIONS"):
            response = post(server, "game.new", {}, headers, method)
            assert (response.status, response.getheader("Access-Control-Allow-Origin")) == (
                403,
                None,
            )
    assert post(server, "stats").reply["games"] == 0
    for op in ("ping", "nothing"):
        assert (
            post(server, op, {}, named).getheader("Access-Control-Allow-Origin") == named["Origin"]
        )
    with posting(server, "ping", None, named, "OPTIONS") as preflight:
        assert preflight.getheader("Access-Control-Allow-Origin") == named["Origin"]
        assert "Authorization" in preflight.getheader("Access-Control-Allow-Headers")


def test_a_call_counts_as_a_connection(web):
    server = web("--max-connections", 1)
    with server.connect() as wire:
        wire.ok("ping")
        response = post(server, "ping")
        assert (response.status, response.getheader("Retry-After")) == (503, "1")
    wait_until(lambda: post(server, "ping").status == 200)


def test_callers_who_stall_hold_little_memory_and_keep_nobody_out(web):
    server = web("--max-buffer-mb", 16)
    wire, size = server.connect(), 250_000
    head = f"POST /api/ping HTTP/1.1\nContent-Length: {size + 1}\n"
    stalled = [raw(server, head, b" " * size) for _ in range(20)]
    wait_until(lambda: wire.ok("stats")["memory"]["buffer_bytes"] > size)
    wait_until(lambda: post(server, "ping", " " * size).status == 200)
    assert wire.ok("stats")["memory"]["buffer_bytes"] < 3 << 20
    statuses = set()
    for link in stalled:
        link.sendall(b" ")
        statuses.add(read_all(link)[9:12])
    assert b"503" in statuses <= {b"200", b"503"}
    wait_until(lambda: wire.ok("stats")["memory"]["buffer_bytes"] < 10_000)


def test_a_server_stops_cleanly_with_calls_at_every_stage(server, wire):
    head = "POST /api/queens.count HTTP/1.1\nContent-Length: 8\n"
    with raw(server, head, b'{"n":24}'), raw(server, head, b'{"n"'), raw(server, head):
        wait_until(lambda: wire.ok("stats")["jobs"] == 1)
        server.stop()


def test_an_offer_of_a_subprotocol_is_answered(server):
    def offer(*names):
        url = f"ws://127.0.0.1:{server.http_port}/ws"
        return websocket.create_connection(url, PATIENCE, subprotocols=names)

    with contextlib.closing(offer("chat", "queenstone")) as ws:
        ws.send("ping")
        assert (ws.getsubprotocol(), ws.recv()) == ("queenstone", "pong")
    for names in (["json"], ["queenstone2"], ["1", "queenstone"], ["x" * 200, "queenstone"]):
        with pytest.raises(websocket.WebSocketBadStatusException, match="400"):
            offer(*names)
