import contextlib
import re
import socket
import ssl
import threading
from pathlib import Path

import pytest

import queenstone
from harness import contract
from queenstone._client_ops import _REPEATABLE
from queenstone._session import Session

from .relay import Relay


@pytest.fixture
def scripted():
    """A stand-in server that answers the first line with the given bytes."""
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def serve(answer):
            with contextlib.suppress(OSError), listener.accept()[0] as connection:
                connection.recv(4096)
                connection.sendall(answer)
                connection.recv(4096)

        def start(answer):
            threading.Thread(target=serve, args=[answer], daemon=True).start()
            return listener.getsockname()[1]

        yield start


def test_request_returns_the_reply_as_a_dict(client):
    reply = client.request("queens.count", n=6, id="mine")
    assert (reply["ok"], reply["id"], reply["count"]) == (True, "mine", 4)


def test_a_refusal_names_its_code_and_field(client):
    with pytest.raises(queenstone.BadArgument, match="level") as refusal:
        client.new_game(levle=3)
    assert (refusal.value.code, refusal.value.field) == ("bad_argument", "levle")
    with pytest.raises(queenstone.UnknownOp):
        client.request("game.neww")


def test_the_server_describes_itself(client):
    hello = client.hello()
    assert (hello.protocol, hello.version) == (1, queenstone.__version__)
    stats = client.stats()
    assert (stats.connections, stats.latencies["hello"]["count"], stats.cluster) == (1, 1, None)
    assert [op.op for op in client.help("ping")] == ["ping"]


def test_every_op_has_a_method(client):
    package = Path(queenstone.__file__).parent
    source = "".join(path.read_text() for path in package.glob("_[a-z]*.py"))
    used = set(re.findall(r'(?:Request\(|_change\(|_sit\(|_run_job\(|else )\s*"([a-z.]+)"', source))
    assert {op.op for op in client.help()} - used == {"quit"}  # close() hangs up without it


def test_a_request_that_is_too_large_is_refused_and_the_client_goes_on(client):
    game = client.new_game(level=1)
    with pytest.raises(queenstone.TooLarge):
        client.position("h8 " * 400_000)
    assert game.move("h8").ai


def test_an_argument_that_is_not_json_is_a_type_error(client):
    with pytest.raises(TypeError, match="object"):
        client.count_queens(object())
    client.ping()


@pytest.mark.parametrize(
    ("call", "built_in"),
    [
        (lambda client: client.count_queens(float("nan")), ValueError),
        (lambda client: client.position(b"h8"), TypeError),
        (lambda client: client.read_record(5), TypeError),
        (lambda client: client.new_game(level=1).move((30, 30)), ValueError),
        (lambda client: client.new_game(level=1).move(5), TypeError),
        (lambda _: queenstone.Client(port=0), ValueError),
        (lambda _: queenstone.point_xy("h"), ValueError),
    ],
)
def test_what_cannot_be_sent_is_a_bad_argument_too(client, call, built_in):
    with pytest.raises(queenstone.BadArgument) as raised:
        call(client)
    assert isinstance(raised.value, built_in)
    client.ping()


def test_the_ops_that_are_sent_again_are_those_that_the_server_calls_repeatable():
    flagged = {name for name, op in contract().ops.items() if op["flags"]["repeatable"]}
    assert flagged == _REPEATABLE


def test_a_closed_client_says_so(client):
    client.close()
    with pytest.raises(queenstone.ConnectionFailed, match="closed"):
        client.ping()


def test_no_server_is_a_connection_error_that_says_what_to_do(connect):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        with pytest.raises(ConnectionError, match="queenstone serve"):
            connect(port=bound.getsockname()[1])


def test_another_kind_of_server_is_a_protocol_error(connect, scripted):
    client = connect(port=scripted(b"HTTP/1.1 400 Bad Request\r\n\r\n"))
    with pytest.raises(queenstone.ProtocolError, match="HTTP"):
        client.ping()


def test_a_newer_servers_events_and_error_codes_are_tolerated(connect, scripted):
    lines = b'{"event":"news"}\n  {"id":1,"ok":false,"error":{"code":"new","message":"no"}}\n'
    with pytest.raises(queenstone.ServerError) as refusal:
        connect(port=scripted(lines)).ping()
    assert refusal.value.code == "new"


def test_replies_are_understood_however_they_are_cut_up():
    def ask():
        return (yield queenstone._flow.Request("queens.solve", {}))

    stream = (
        '{"id":1,"event":"part","offset":0,"columns":[1,3]}\r\n \n'
        '{"id":1,"event":"part","offset":2,"columns":[0,2]}\n{"id":1,"ok":true,"name":"é"}\n'
    ).encode()
    for size in range(1, len(stream) + 1):
        session = Session(None, 0)
        call = session.start(ask())
        for start in range(0, len(stream), size):
            session.receive(stream[start : start + size])
        assert (list(call.result()["solution"]), call.result()["name"]) == ([1, 3, 0, 2], "é")


def test_the_key_is_given_at_every_connection(connect, keyed_server):
    port, key = keyed_server
    with pytest.raises(queenstone.NotAllowed):
        connect(port=port, key="wrong")
    with pytest.raises(queenstone.NotAllowed):
        connect(port=port).count_queens(4)
    with contextlib.closing(Relay(port)) as relay:
        game = connect(port=relay.port, key=key).new_game(level=1)
        relay.cut()
        assert game.move("h8").moves[0] == "h8"


def test_a_server_behind_a_tls_proxy_is_reached(connect, tls_relay):
    port, certificate = tls_relay
    client = connect(port=port, ssl=ssl.create_default_context(cafile=certificate))
    solution = client.solve_queens(50_000).solution
    assert client.check_queens(solution).valid
