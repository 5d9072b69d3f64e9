"""Lists all that a program may rely on, a fact to a line: ops, fields, flags, routes, Python names.

At a release, with Gymnasium installed, this makes the list that later versions are held to:

    PYTHONPATH=clients/python/src python tests/e2e/promises.py > tests/data/promises.txt
"""

import argparse
import contextlib
import dataclasses
import importlib
import inspect
import json
import pkgutil
import re
import socket
import subprocess
import tempfile
import urllib.error
import urllib.request
from pathlib import Path

import queenstone
from harness import BUILD, PATIENCE, QUEENSTONE, Server
from queenstone.cli import build_parser

FOUR = "h8 a1 i8 a3 j8 a5 k8 a7"
CLOCK = {"initial_ms": 600_000}
TOKEN = "a-token-of-the-first-seat"

# Between them these draw every field that a reply has. GAME and JOB stand for the latest.
REQUESTS = [
    ("ping", {}),
    ("hello", {}),
    ("help", {}),
    ("game.new", {"level": 1, "color": "white", "seed": 1, "clock": CLOCK, "diagram": True}),
    ("game.move", {"move": "a1"}),
    ("game.hint", {"engine": "classic", "trace": True, "depth": 1}),
    *((f"game.{name}", {}) for name in ("undo", "get", "watch", "unwatch", "restart", "resign")),
    ("game.new", {"level": 1, "opening": "swap2", "seed": 1}),
    ("game.choose", {"moves": "h8 a1 i9"}),
    ("game.new", {"opponent": "human", "public": True, "name": "Ann", "token": TOKEN}),
    ("game.join", {"name": "Bo"}),
    ("game.offer", {"kind": "draw", "token": TOKEN}),
    ("game.answer", {"accept": False, "token": TOKEN}),
    ("game.resume", {"token": TOKEN}),
    ("game.list", {}),
    ("game.close", {"token": TOKEN}),
    ("position.get", {"moves": f"{FOUR} l8"}),
    ("position.analyze", {"moves": FOUR, "depth": 2}),
    ("position.solve", {"moves": FOUR}),
    ("record.read", {"text": "(;GM[4]SZ[15]PB[Ann]PW[Bo]RE[B+R];B[hh])"}),
    ("record.write", {"moves": FOUR}),
    ("record.review", {"moves": f"{FOUR} l8", "nodes": 500}),
    ("queens.list", {"n": 4, "diagram": True}),
    ("queens.solve", {"n": 4, "method": "backtrack", "trace": True, "diagram": True}),
    ("queens.solve", {"n": 8, "method": "best-first", "trace": True, "max_nodes": 2}),
    ("queens.solve", {"n": 100_001}),
    ("queens.check", {"solution": [0, 0]}),
    ("queens.count", {"n": 6}),
    *((f"job.{name}", {"job": "JOB"}) for name in ("get", "wait", "cancel")),
    ("job.cancel", {}),
    ("job.list", {}),
    ("game.get", {"game": ""}),
    ("stats", {}),
    ("quit", {}),
]

# Between them these draw every error that needs no fault or full server.
MISTAKES = [
    "{",
    {"op": "no.such"},
    {"op": "queens.count", "n": 0},
    {"op": "game.get", "game": "g0000000000000000"},
    {"op": "position.get", "moves": "h8 h8"},
    {"op": "position.get", "moves": f"{FOUR} l8 a9"},
    {"op": "position.get", "rule": "renju", "moves": "g8 a1 i8 a3 h7 a5 h9 a7 h8"},
    {"op": "position.analyze", "time_ms": 600_001},
    {"op": "record.read", "text": "(;B[hh"},
    {"op": "game.new", "opponent": "human", "token": TOKEN * 2},
    {"op": "game.move", "move": "h8"},
    {"op": "game.undo"},
    {"op": "game.resign", "rev": 99},
]


def fields_in(value, path):
    if isinstance(value, dict):
        for name, member in value.items():
            yield from fields_in(member, f"{path}.{name}")
    elif isinstance(value, list):
        yield f"{path} is a list"
        for item in value:
            yield from fields_in(item, f"{path}[]")
    else:
        yield path if value is None else f"{path} is a {type(value).__name__}"


def arguments_in(args, path):
    yield f"{path} needs only {[arg['name'] for arg in args if arg['required']]}"
    for arg in args:
        name = f"{path}.{arg['name']}"
        yield f"{name} is a {arg['type']}"
        yield from (f"{name} may be {choice}" for choice in arg.get("choices", []))
        if "default" in arg:
            yield f"{name} defaults to {arg['default']}"
        if "max" in arg:
            yield f"{name} runs from {arg['min']} to {arg['max']}"
        if "members" in arg:
            yield from arguments_in(arg["members"], name)


def protocol_facts(port):
    job = None
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as link, link.makefile() as lines:
        for op, fields in REQUESTS:
            link.sendall(json.dumps({"op": op, **fields}).replace("JOB", f"{job}").encode() + b"\n")
            while "event" in (message := json.loads(next(lines))):
                if message["event"] != "progress":  # which comes here only on a slow machine
                    yield from fields_in(message, f"event {message['event']}")
            job = message.get("job", job)
            yield from fields_in(message, f"reply {op}")
            for each in message["ops"] if op == "help" else []:
                yield from arguments_in(each["args"], f"request {each['op']}")


@contextlib.contextmanager
def talking_to(port):
    """Gives a function that sends a request, and reads until a message has the field `until`."""
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as link, link.makefile() as lines:

        def talk(request=None, until="ok"):
            if request:
                text = request if isinstance(request, str) else json.dumps(request)
                link.sendall(text.encode() + b"\n")
            return next(message for message in map(json.loads, lines) if until in message)

        yield talk


def error_facts(port):
    with talking_to(port) as talk:
        for request in MISTAKES:
            if error := talk(request).get("error"):
                yield from fields_in(error, f"error {error['code']}")


def event_facts(port):
    with talking_to(port) as host:
        game = host({"op": "game.new", "opponent": "human", "clock": CLOCK})
        with talking_to(port) as guest:
            guest({"op": "game.join", "game": game["game"], "invite": game["invite"]})
        events = [host(until="event"), host(until="event")]
        search = {"op": "position.analyze", "moves": "b2 d4 h13 k11", "time_ms": 60_000}
        for job, field in (search, "depth"), ({"op": "queens.count", "n": 20}, "done"):
            with talking_to(port) as worker:
                events.append(worker(job, until=field))
    for event in events:
        yield from fields_in(event, f"event {event['event']}")


def route_facts(port):
    for path in ("/", "/healthz", "/metrics", "/ws"):
        try:
            with urllib.request.urlopen(f"http://127.0.0.1:{port}{path}") as response:
                yield f"route {path} answers {response.status}"
                for name in re.findall(rb"^# TYPE (\w+ \w+)", response.read(), re.MULTILINE):
                    yield f"metric {name.decode()}"
        except urllib.error.HTTPError as error:
            yield f"route {path} answers {error.code}"


def flag_facts():
    commands = [[QUEENSTONE, name] for name in ("serve", "worker", "bench")]
    for program, *words in [*commands, [BUILD / "pbrain-queenstone"]]:
        usage = subprocess.run([program, *words, "--help"], capture_output=True, text=True)
        name = " ".join([program.name, *words])
        yield f"command {name} --help exits {usage.returncode}"
        yield from (f"command {name} {flag}" for flag in re.findall(r"--[a-z-]+", usage.stdout))


def parser_facts(parser, name):
    yield f"command {name}"
    for action in parser._actions:
        yield from (f"command {name} {flag}" for flag in action.option_strings)
        if isinstance(action, argparse._SubParsersAction):
            for word, inner in action.choices.items():
                yield from parser_facts(inner, f"{name} {word}")


def parameter_facts(function, path):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        positional = each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
        if positional or each.kind == each.KEYWORD_ONLY:
            yield f"{path}({each.name})" + (f" at {place}" if positional else "")


def is_ours(value):
    return getattr(value, "__module__", "").startswith("queenstone")


def class_facts(kind, path):
    if issubclass(kind, Exception):
        yield from (f"{path} is a {base.__name__}" for base in kind.__mro__[1:-3])
    elif dataclasses.is_dataclass(kind):
        yield from (f"{path}.{field.name}" for field in dataclasses.fields(kind))
    elif issubclass(kind, dict):
        yield from (f"{path}.{name}" for name in kind.__annotations__)
    elif not getattr(kind, "_is_protocol", False):
        yield from parameter_facts(kind, path)
    for name in {name for base in kind.__mro__ if is_ours(base) for name in vars(base)}:
        if not name.startswith("_"):
            yield f"{path}.{name}"
            if inspect.isfunction(member := getattr(kind, name)):
                yield from parameter_facts(member, f"{path}.{name}")


def python_facts():
    yield from (f"python queenstone.{name}" for name in queenstone.__all__)
    for found in pkgutil.iter_modules(queenstone.__path__):
        if found.name.startswith("_") or found.name == "cli":
            continue
        try:
            module = importlib.import_module(f"queenstone.{found.name}")
        except ImportError:
            yield f"missing python queenstone.{found.name}"
            continue
        for name, value in vars(module).items():
            if name.startswith("_") or getattr(value, "__module__", "") != module.__name__:
                continue
            yield (path := f"python {module.__name__}.{name}")
            if inspect.isclass(value):
                yield from class_facts(value, path)
            elif inspect.isfunction(value):
                yield from parameter_facts(value, path)


def facts(folder):
    with contextlib.closing(Server(folder, "--http-port", 0)) as server:
        found = {*route_facts(server.http_port)}
        for listing in protocol_facts, error_facts, event_facts:
            found.update(listing(server.port))
    return {*found, *flag_facts(), *parser_facts(build_parser(), "qstone"), *python_facts()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(*sorted(facts(Path(scratch))), sep="\n")
