"""The web port without a browser: files, /ws, /healthz, /metrics, and who may use them."""

import contextlib
import http.client
import json
import re
import socket
import subprocess
import threading

import pytest
import websocket

from harness import PATIENCE, QUEENSTONE, ROOT, wait_until

PAGE = ROOT / "clients" / "web" / "page"
DEFAULT_PORT = 5589


@pytest.fixture
def web(start_server):
    return lambda *flags: start_server("--http-port", "0", "--no-data", *flags)


def fetch(server, path, method="GET", **headers):
    with contextlib.closing(
        http.client.HTTPConnection("127.0.0.1", server.http_port, timeout=PATIENCE)
    ) as client:
        client.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
        response = client.getresponse()
        response.body = response.read()
        return response


def dial(server):
    return socket.create_connection(("127.0.0.1", server.http_port), timeout=PATIENCE)


def open_ws(server, path="/ws", **options):
    options.setdefault("suppress_origin", "origin" not in options)
    return websocket.create_connection(
        f"ws://127.0.0.1:{server.http_port}{path}",
        socket=dial(server),
        timeout=PATIENCE,
        skip_utf8_validation=True,
        **options,
    )


def reply(ws):
    while "ok" not in (message := json.loads(ws.recv())):
        pass
    return message


def ask(ws, op, **fields):
    ws.send(json.dumps({"op": op, **fields}))
    return reply(ws)


def close_code(ws):
    frame = ws.recv_frame()
    assert frame.opcode == websocket.ABNF.OPCODE_CLOSE
    return int.from_bytes(frame.data[:2], "big")


def handshake_status(server, **options):
    try:
        assert ask(open_ws(server, **options), "ping")["ok"]
    except websocket.WebSocketBadStatusException as refusal:
        return refusal.status_code
    return 101


def run_to_exit(*flags):
    command = [QUEENSTONE, "serve", "--port", "0", "--no-data", *flags]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)


def test_every_file_is_served_as_written_over_one_socket_and_all_are_under_500_kb(web):
    client = http.client.HTTPConnection("127.0.0.1", web().http_port, timeout=PATIENCE)
    total = 0
    for file in (file for file in PAGE.rglob("*") if file.is_file()):
        client.request("GET", f"/{file.relative_to(PAGE)}")
        response = client.getresponse()
        assert response.read() == file.read_bytes(), file
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert "unsafe" not in response.headers["Content-Security-Policy"]
        assert file.stat().st_size < 32_000  # respond() in http.c counts on that
        total += file.stat().st_size
    assert 0 < total < 500_000


def test_the_page_is_sent_again_only_if_it_has_changed(web):
    server = web()
    page = fetch(server, "/?from=a-link")
    assert page.headers["Content-Type"].startswith("text/html")
    assert fetch(server, "/", If_None_Match=page.headers["ETag"]).status == 304
    assert fetch(server, "/", If_None_Match='"older"').body == page.body
    assert fetch(server, "/", "HEAD").headers["Content-Length"] == str(len(page.body))


def test_other_requests_get_their_status(web):
    server = web()
    assert fetch(server, "/healthz").body == b"ok\n"
    assert fetch(server, "/healthz", Cookie="other=" + "x" * 8000).status == 200
    assert fetch(server, "/healthz", Upgrade="h2c", Connection="Upgrade").body == b"ok\n"
    assert fetch(server, "/healthz", Upgrade="other", Connection="Upgrade").status == 403
    assert fetch(server, "/nothing").status == 404
    assert fetch(server, "/../CMakeLists.txt").status in (403, 404)
    assert fetch(server, "/", "POST").status == 405
    assert fetch(server, "/ws").status == 426
    assert handshake_status(server, path="/elsewhere") == 404


def test_metrics_are_in_prometheus_format_and_count_both_ports(web):
    server = web()
    server.connect().ok("game.new")
    ws = open_ws(server)
    for _ in range(3):
        ask(ws, "ping")
    samples, declared = {}, set()
    for line in fetch(server, "/metrics").body.decode().splitlines():
        if line.startswith("# TYPE"):
            declared.add(line.split()[2])
        elif not line.startswith("# HELP"):
            name, labels, value = re.fullmatch(r'([a-z_]+)((?:\{.+"\})?) (\S+)', line).groups()
            assert re.sub("_(sum|count)$", "", name) in declared
            samples[name + labels] = float(value)
    assert samples["queenstone_connections"] == 2
    assert samples["queenstone_games"] == 1
    assert samples['queenstone_request_seconds_count{op="ping"}'] == 3


@pytest.mark.threaded
def test_a_game_is_shared_between_the_ports(web):
    server = web()
    ws, wire = open_ws(server), server.connect()
    game = ask(ws, "game.new", opponent="human", name="Zoë")
    wire.ok("game.join", game=game["game"], invite=game["invite"])
    assert ask(ws, "game.move", move="h8")["ok"]
    assert wire.event("state", moves=["h8"])["players"]["black"]["name"] == "Zoë"


def test_a_message_is_a_line_however_it_is_framed(web):
    ws = open_ws(web())
    frame = websocket.ABNF.create_frame
    line = '{"op":"ping","id":"é"}'.encode()
    ws.send_frame(frame(line[:-3], websocket.ABNF.OPCODE_TEXT, fin=0))
    ws.send_frame(frame(line[-3:], websocket.ABNF.OPCODE_CONT, fin=0))
    ws.send_frame(frame(b"", websocket.ABNF.OPCODE_CONT))
    assert ws.recv() == '{"id":"é","ok":true}'
    ws.send("")
    ws.send('{"op":"ping","id":1}\r\n{"op":"ping","id":2}\n')
    ws.send_binary(b'{"op":"ping","id":3}')
    assert [reply(ws)["id"] for _ in range(3)] == [1, 2, 3]
    ws.send("ping")
    assert ws.recv() == "pong"
    assert len(ask(ws, "queens.solve", n=50_000)["solution"]) == 50_000


def test_bad_messages_get_the_errors_of_the_protocol(web):
    ws = open_ws(web())
    ws.send("{")
    assert reply(ws)["error"]["code"] == "bad_json"
    assert ask(ws, "ping", id="x" * (2 << 20))["error"]["code"] == "too_large"
    assert ask(ws, "ping")["ok"]
    ws.send(b"\xff", websocket.ABNF.OPCODE_TEXT)
    assert close_code(ws) == 1007


def test_quit_answers_and_then_closes(web):
    ws = open_ws(web())
    assert ask(ws, "quit")["ok"]
    assert close_code(ws) == 1000


def test_a_burst_is_answered_in_full_to_a_client_that_reads_late(web):
    server = web()
    ws, wire, count = open_ws(server), server.connect(), 400
    request = json.dumps({"op": "help"}) + " " * 200
    sender = threading.Thread(target=lambda: [ws.send(request) for _ in range(count)])
    sender.start()
    held = wait_until(lambda: (b := wire.ok("stats")["memory"]["buffer_bytes"]) > 200_000 and b)
    assert held < 4 << 20
    assert all(ws.recv().startswith('{"ok":true') for _ in range(count))
    sender.join()


@pytest.mark.parametrize("queued", [0, 1000])
def test_work_stops_when_the_client_vanishes_even_if_it_is_not_being_read(web, queued):
    server = web("--threads", "1")
    ws, wire = open_ws(server), server.connect()
    ws.send('{"op":"position.analyze","moves":"h8 i9","time_ms":600000}' + "\nping" * queued)
    wait_until(lambda: wire.ok("stats")["jobs"] == 1)
    ws.shutdown()
    wait_until(lambda: (stats := wire.ok("stats"))["jobs"] == 0 and stats["connections"] == 1)


def test_both_ports_share_the_limit_on_connections(web):
    server = web("--max-connections", "1")
    server.connect().ok("ping")
    ws = open_ws(server)
    assert reply(ws)["error"]["code"] == "busy"
    assert close_code(ws) == 1000
    assert fetch(server, "/healthz").status == 200


def test_silent_visitors_make_room_for_others_and_leave_players_alone(web):
    server = web()
    ws = open_ws(server)
    with contextlib.ExitStack() as stack:
        silent = [stack.enter_context(dial(server)) for _ in range(300)]
        assert fetch(server, "/healthz").status == 200
        assert silent[0].recv(1) == b""
        assert ask(ws, "ping")["ok"]
        server.stop()


def test_a_client_that_asks_for_files_without_reading_them_is_dropped(web):
    server = web()
    with dial(server) as greedy, pytest.raises(ConnectionError):
        for _ in range(1000):
            greedy.sendall(b"GET /main.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000)
    assert fetch(server, "/healthz").status == 200


def test_the_key_guards_the_socket_and_the_metrics(web, tmp_path):
    (tmp_path / "key").write_text("open sesame\n")
    server = web("--key-file", tmp_path / "key")
    ws = open_ws(server)
    assert ask(ws, "game.new")["error"]["code"] == "not_allowed"
    assert ask(ws, "hello", key="open sesame")["ok"]
    assert ask(ws, "game.new")["ok"]
    assert fetch(server, "/metrics").status == 401
    assert fetch(server, "/metrics", Authorization="Bearer open").status == 401
    assert fetch(server, "/metrics", Authorization="Bearer open sesame").status == 200
    assert fetch(server, "/").status == fetch(server, "/healthz").status == 200


def test_only_our_own_page_may_open_the_socket(web):
    server = web()
    ours = f"127.0.0.1:{server.http_port}"
    for origin in (f"http://{ours}", f"https://{ours}"):
        assert handshake_status(server, origin=origin) == 101
    for origin in (
        "http://other.example",
        "null",
        "http://127.0.0.1",
        f"http://{ours}0",
        f"http://{ours}.other.example",
        f"http://{ours}@other.example",
        "http://" + "a" * 3000,
    ):
        assert handshake_status(server, origin=origin) == 403, origin
    assert "--web-origin" in server.log()


def test_a_name_that_was_pointed_at_us_is_refused(web):
    server = web()
    for host in ("localhost:8000", "LOCALHOST", "[::1]:5589", "games.localhost", "192.0.2.1:80"):
        assert fetch(server, "/", Host=host).status == 200, host
    for host in ("other.example", "localhost.example", "127.0.0.1.example", "alocalhost", "[::1"):
        assert fetch(server, "/metrics", Host=host).status == 403, host
        assert handshake_status(server, host=host, origin=f"http://{host}") == 403, host


def test_a_named_origin_works_whichever_host_the_proxy_sends(web):
    server = web("--web-origin", "https://Games.example:443/five/, http://second.example:8080")
    assert fetch(server, "/", Host="games.example").status == 200
    assert handshake_status(server, host="games.example", origin="https://games.example") == 101
    assert handshake_status(server, origin="https://games.example") == 101
    assert handshake_status(server, origin="http://second.example:8080") == 101
    assert handshake_status(server, origin="http://games.example") == 403
    assert handshake_status(server, host="games.example", origin="http://games.example") == 403
    assert handshake_status(server, origin="http://second.example") == 403


def test_an_origin_that_is_not_a_url_is_refused_at_the_start():
    result = run_to_exit("--http-port", "0", "--web-origin", "games.example")
    assert result.returncode == 1
    assert "https://games.example.org" in result.stderr


def test_a_port_that_was_asked_for_must_be_free():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run_to_exit("--http-port", str(taken.getsockname()[1]))
    assert (result.returncode, result.stdout) == (1, "")
    assert "already in use" in result.stderr


def test_with_the_default_port_taken_it_says_so_and_serves_tcp():
    host = "127.55.89.1"  # a loopback address of its own, clear of any server that is running
    try:
        taken = socket.create_server((host, DEFAULT_PORT))
    except OSError:
        pytest.skip("another program holds the default web port on every address")
    command = [QUEENSTONE, "serve", "--host", host, "--port", "0", "--no-data"]
    pipe = subprocess.PIPE
    with taken, subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            port = int(process.stdout.readline().rsplit(":", 1)[1])
            with socket.create_connection((host, port), timeout=PATIENCE) as client:
                client.sendall(b"ping\n")
                assert client.recv(100) == b"pong\n"
        finally:
            process.terminate()
        output, log = process.communicate()
    assert (process.returncode, output) == (0, "")
    assert f"{host}:{DEFAULT_PORT}: address already in use" in log
