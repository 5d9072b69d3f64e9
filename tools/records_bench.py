"""Times record.read on large trees and on the costliest requests, each in a fresh server.

/usr/bin/python3 tools/records_bench.py build/queenstone [trees|worst]
"""

import argparse
import base64
import gzip
import json
import random
import re
import socket
import subprocess
import time
from pathlib import Path
from typing import Any

Request = dict[str, Any]
LETTERS = "abcdefghijklmno"


def study(moves: int) -> str:
    """As real ones are: indented, with a leaf for every 8 moves and a comment for every 36."""
    chance = random.Random(1)
    points = [x + y for x in LETTERS for y in LETTERS]
    parts, line = ["(;GM[4]SZ[15]"], list[str]()
    while moves > 0:
        for _ in range(len(line) - chance.randint(0, min(len(line), 32))):
            line.pop()
            parts.append(")")
        for _ in range(min(moves, 8)):
            line.append(
                chance.choice([point for point in chance.sample(points, 48) if point not in line])
            )
            comment = f"C[Move {moves} keeps the initiative.]" if moves % 36 == 0 else ""
            parts.append(f"\n{'  ' * len(line)}(;{'WB'[len(line) % 2]}[{line[-1]}]{comment}")
            moves -= 1
    return "".join(parts) + ")" * (len(line) + 1)


def packed(text: str, **fields: object) -> Request:
    data = base64.b64encode(gzip.compress(text.encode(), 6)).decode()
    return {"op": "record.read", "base64": data, **fields}


def costliest() -> dict[str, Request]:
    drawn = {"op": "record.read", "size": 26, "rule": "renju", "diagram": True, "tree": True}
    crowded = "(;AB[aa:dz][fa:fz][ha:kz][ma:mz][oa:rz]AE[ae:ze][aj:zj][ao:zo][at:zt][ay:zy]PL[B])"
    return {
        "11 boards, the most that is quick": {**drawn, "text": crowded * 2 + "(;)" * 9},
        "5,000 empty boards": {**drawn, "text": "(;)" * 5000},
        "360 full boards": {**drawn, "text": "(;AB[aa:zz])" * 360},
        "5,000 full boards": {**drawn, "text": "(;SZ[26]AB[aa:zz])" * 5000},
        "250,000 labelled moves": packed("(;" + "(;B[hh]LB[aa:A])" * 250_000 + ")", tree=True),
        "250,000 unknown properties": packed("(" + ";X[]" * 250_000 + ")", tree=True),
        "500,000 moves in 5,000 games": packed(("(" + ";B[aa];W[]" * 50 + ")") * 5000, tree=True),
        "a comment of 16 MB": packed("(;C[" + "x" * 16_000_000 + "])", tree=True),
    }


def megabytes(pid: int, name: str) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(rf"{name}:\s*(\d+)", status)[0]) / 1000


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def measure(program: str, name: str, request: Request) -> float:
    """Prints a row, and returns the server's CPU time."""
    flags = ["serve", "--port", "0", "--no-http", "--no-data"]
    with subprocess.Popen(
        [program, *flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout is not None
            port = int(re.findall(r":(\d+)", server.stdout.readline())[-1])
            line = json.dumps(request).encode() + b"\n"
            with socket.create_connection(("127.0.0.1", port)) as link:
                idle, used = megabytes(server.pid, "VmRSS"), cpu_seconds(server.pid)
                start = time.perf_counter()
                link.sendall(line)
                reply = link.makefile("rb").readline()
                wall, used = time.perf_counter() - start, cpu_seconds(server.pid) - used
            peak = megabytes(server.pid, "VmHWM") - idle
        finally:
            server.terminate()
    outcome = json.loads(reply).get("error", {}).get("code", "ok")
    sizes = f"{len(line) / 1000:5.0f} KB in"
    times = f"{wall * 1000:6.0f} ms {used * 1000:6.1f} CPU ms"
    print(f"{name:44} {sizes} {times} {peak:6.1f} MB  {outcome}")
    return used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("part", choices=("trees", "worst"), nargs="?", default="trees")
    args = parser.parse_args()
    if args.part == "worst":
        for name, request in costliest().items():
            measure(args.program, name, request)
        return
    times = []
    for moves in (20_000, 200_000):
        text = study(moves)
        name = f"{moves:,} moves, {len(text) / 1e6:.1f} MB of SGF"
        request = packed(text, tree=True)
        times.append(sorted(measure(args.program, name, request) for _ in range(3))[1])
    print(f"Ten times the moves take {times[1] / times[0]:.1f} times the CPU, by the medians.")


if __name__ == "__main__":
    main()
