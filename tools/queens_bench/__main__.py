"""PYTHONPATH=clients/python/src python3 -m tools.queens_bench --help"""

import argparse
from pathlib import Path

from . import completion, counting, huge


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="queens_bench", description="Times the queens solvers, and checks every answer."
    )
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    count = commands.add_parser("count", help="empty boards on one thread, in CPU seconds")
    count.add_argument("sizes", type=int, nargs="+", metavar="N")
    count.add_argument(
        "--way", action="append", default=[], help="queens-count's ways; the first is the base"
    )
    count.add_argument("--peer", help="a command that prints the total; {n} stands for N")
    count.add_argument("--runs", type=int, default=3)
    count.set_defaults(
        run=lambda a: counting.compare(a.build, a.sizes, a.way or ["ours"], a.peer, a.runs)
    )

    sample = commands.add_parser("sample", help="a long count's CPU seconds, by sampling")
    sample.add_argument("sizes", type=int, nargs="+", metavar="N")
    sample.add_argument("--way", default="ours")
    sample.add_argument("--seconds", type=float, default=30)
    sample.set_defaults(run=lambda a: counting.forecast(a.build, a.sizes, a.way, a.seconds))

    cover = commands.add_parser("cover", help="how often an estimate's interval holds the total")
    cover.add_argument("sizes", type=int, nargs="+", metavar="N")
    cover.add_argument("--seconds", type=float, default=30)
    cover.add_argument("--runs", type=int, default=20)
    cover.set_defaults(run=lambda a: counting.cover(a.build, a.sizes, a.seconds, a.runs))

    threads = commands.add_parser("threads", help="a server's count on one thread and on several")
    threads.add_argument("n", type=int, metavar="N")
    threads.add_argument("--threads", type=int, default=2)
    threads.add_argument("--runs", type=int, default=9)
    threads.add_argument(
        "--pin", action="store_true", help="keep a busy machine from giving two threads one core"
    )
    threads.set_defaults(run=lambda a: counting.scale(a.build, a.n, a.threads, a.runs, a.pin))

    complete = commands.add_parser("completion", help="part-filled boards, in CPU seconds")
    complete.add_argument("cases", type=Path, help="JSON Lines with n, and fixed or blocked")
    complete.add_argument("--peer", help="a SAT solver's command, which reads DIMACS on its input")
    complete.add_argument("--peer-seconds", type=int, default=10, help="its limit on each board")
    complete.set_defaults(
        run=lambda a: completion.compare(a.build, a.cases, a.peer, a.peer_seconds)
    )

    large = commands.add_parser("huge", help="one seeded solution, from a server to the client")
    large.add_argument("sizes", type=int, nargs="+", metavar="N")
    large.add_argument("--runs", type=int, default=3)
    large.set_defaults(run=lambda a: huge.measure(a.build, a.sizes, a.runs))

    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
