"""`qstone analyze`, `prove`, `review` and `convert`, which all start from a position."""

import re

from ..blocking import Client
from ..gomoku import GameState, RecordedGame, Review, State
from . import batch, records, words
from .common import (
    Args,
    Commands,
    Parser,
    add_board_options,
    board_options,
    connect,
    duration,
    print_json,
    whole_number,
)
from .progress import ProgressBar

MAX_LINES = 16


def register(commands: Commands) -> None:
    parser = commands.add("analyze", analyze, "find the best moves in a position", json=True)
    _add_position(parser)
    _add_effort(parser, "how long to think (1s); Ctrl-C stops sooner")
    parser.add_argument("--lines", type=int, help="how many moves to rank (1, or all of --only)")
    parser.add_argument("--threads", type=int)
    moves = {"--only": "rank these moves, such as j8,j9", "--exclude": "leave out these moves"}
    for flag, about in moves.items():
        parser.add_argument(flag, action="extend", nargs="+", metavar="MOVES", help=about)
    parser.add_argument("--distinct", action="store_true", help="leave out mirror images")
    parser.add_argument("--balance", action="store_true", help="rank the most even moves first")
    many = parser.add_argument_group("many positions, from files to JSON Lines, on all cores")
    many.add_argument("--each-line", action="store_true", help="each line is moves, or JSON")
    many.add_argument("--each-move", action="store_true", help="before each move of each game")
    many.add_argument("-o", "--output", metavar="FILE", help="a run that was cut short goes on")

    parser = commands.add("prove", prove, "look for a forced win", json=True)
    _add_position(parser)
    parser.add_argument("--method", type=str.lower, choices=("vcf", "vct", "full"))
    parser.add_argument("--time", type=duration, help="give up after this long, such as 10s")

    parser = commands.add("review", review, "mark the mistakes of a game", json=True)
    _add_position(parser)
    _add_effort(parser, "how long to think about each move")
    parser.add_argument("-o", "--output", metavar="FILE", help="save the game with its review")

    parser = commands.add("convert", convert, "write a game as SGF, RenLib, PSQ, moves or SVG")
    _add_position(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser.add_argument(
        "--to",
        type=str.lower,
        choices=records.FORMATS,
        help="default: by the output's name, else sgf",
    )


def _add_position(parser: Parser) -> None:
    parser.add_argument(
        "position",
        nargs="*",
        metavar="MOVES|FILE",
        help="moves such as h8 i9, a link, or a record's file (- is standard input)",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--game", help="take the position from this game on the server")
    source.add_argument("--entry", help="take it from this game of the archive")
    parser.add_argument("--number", type=int, metavar="N", help="which game of a file (1)")
    parser.add_argument("--ply", type=whole_number, metavar="N", help="keep only the first N moves")
    parser.add_argument("--encoding", help="the file's character set, such as gbk or windows-1251")
    parser.add_argument(
        "--from", dest="format", metavar="FORMAT", help="in place of what the content shows"
    )
    add_board_options(parser)


def _add_effort(parser: Parser, about_time: str) -> None:
    parser.add_argument("--time", type=duration, help=about_time)
    parser.add_argument("--depth", type=int)
    parser.add_argument("--nodes", type=whole_number)


def load_position(client: Client, args: Args) -> State:
    if (args.game or args.entry) and args.position:
        raise ValueError(
            f"give either --{'game' if args.game else 'entry'} or a position, not both"
        )
    if args.game:
        state: State = client.get_game(args.game)
    elif args.entry:
        state = client.get_entry(args.entry)
    elif args.position:
        state = records.Source(args).game(client)
    else:
        state = client.position(**board_options(args))
    return state if args.ply is None else records.cut(client, state, args.ply)


def _unfinished(client: Client, args: Args) -> State:
    state = load_position(client, args)
    if state.over and state.reason in ("five", "full"):
        raise ValueError(f"the game is over; --ply {len(state.moves) - 1} goes back a move")
    return client.position(state) if state.over else state


def _mover(state: State) -> str:
    """The next stone's colour. In an opening `turn` may be the other, who has a choice to make."""
    return state.color_of_move(len(state.moves))


def _zone(state: State) -> list[str] | None:
    """The points open to a stone that an opening has due."""
    step = state.step if isinstance(state, GameState) else None
    return state.legal_moves() if step and step.moves else None


def _lines_for(only: list[str] | None) -> int | None:
    """Enough to rank every move named."""
    rows = re.findall(r"\d+", " ".join(only or []))
    return min(len(rows), MAX_LINES) or None


def analyze(args: Args) -> int | None:
    if args.each_line or args.each_move:
        return batch.analyze_many(args)
    if args.output:
        raise ValueError("--output is for --each-line and --each-move; --json prints one analysis")
    _analyze_one(args)
    return None


def _analyze_one(args: Args) -> None:
    with connect(args) as client:
        state = _unfinished(client, args)
        job = client.start.analyze(
            state,
            time_ms=args.time,
            depth=args.depth,
            nodes=args.nodes,
            lines=_lines_for(args.only) if args.lines is None else args.lines,
            threads=args.threads,
            only=args.only or _zone(state),
            exclude=args.exclude,
            distinct=args.distinct or None,
            balance=args.balance or None,
        )
        with ProgressBar("Thinking") as bar:
            try:
                for report in job:
                    bar(report)
            except KeyboardInterrupt:
                job.cancel()
        best = job.result()
    if args.json:
        print_json(best)
        return
    cost = f"depth {best.depth}, {words.plural(best.nodes, 'node')}, {words.span(best.ms)}"
    print(f"{state}\n\n{'Most even' if args.balance else 'Best'} for {_mover(state)} ({cost}):")
    for line in best.lines or [best]:
        print(f"  {line.move:4} {words.evaluation(line):>18}   {words.variation(line.pv)}")


def prove(args: Args) -> None:
    with connect(args) as client, ProgressBar("Proving") as bar:
        state = _unfinished(client, args)
        proof = client.prove(state, method=args.method, time_ms=args.time, on_progress=bar)
    if args.json:
        print_json(proof)
    elif proof.result == "win":
        moves = words.plural(((proof.win_in or 0) + 1) // 2, "move")
        print(f"{_mover(state).capitalize()} wins in {moves}: {' '.join(proof.pv)}")
    elif proof.result == "none":
        print(f"This method has no forced win for {_mover(state)}.")
    elif proof.limit == "depth":
        print("Undecided: some lines are longer than the prover can follow.")
    else:
        print(f"Undecided after {words.span(proof.ms)}; --time allows longer.")


def review(args: Args) -> None:
    to = records.format_for(args.output, None)
    with connect(args) as client:
        source = records.Source(args) if args.output and args.position else None
        whole = source and not args.game and args.ply is None
        state = source.game(client, tree=True) if source and whole else load_position(client, args)
        if not state.moves:
            raise ValueError("there are no moves to review")
        with ProgressBar("Reviewing") as bar:
            result = client.review(
                state, time_ms=args.time, depth=args.depth, nodes=args.nodes, on_progress=bar
            )
        if args.output:
            tree = state.tree if isinstance(state, RecordedGame) else None
            tree = tree or records.tree_of(client, state)
            result.save_into(tree)
            copy = client.convert_record(tree, to, encoding=args.encoding)
            records.save(copy, args, is_whole=bool(source and whole and source.is_one_tree(client)))
    if args.json:
        print_json(result)
    else:
        _print_review(state, result)


def _print_review(state: State, result: Review) -> None:
    print(f"{state}\n\n  #  side   move  to win  verdict     better")
    for ply in result.plies:
        better = "" if ply.verdict in ("best", "good") else words.variation(ply.pv or [ply.best])
        row = f"{ply.ply:3}  {ply.color}  {ply.move:4}  {ply.win_rate or 0:6.0%}"
        verdict = "opening" if ply.placed else ply.verdict.replace("_", " ")
        print(f"{row}  {verdict:10}  {better}".rstrip())
    if state.over:
        print(f"\n{words.ending(state)}")
    elif result.decided == "off_board":
        outcome = f"{result.loser} lost" if result.loser else "a draw"
        print(f"\nThe game was decided off the board: {outcome}.")
    if result.loser and result.lost_at:
        fatal = result.plies[result.lost_at - 1].move
        fate = "lost the game on" if result.decided else "stands lost since"
        print(f"{result.loser.capitalize()} {fate} move {result.lost_at}, {fatal}.")


def convert(args: Args) -> None:
    to = records.format_for(args.output, args.to)
    with connect(args) as client:
        if args.position and args.ply is None and not args.game:
            copy = records.Source(args).converted(client, to)
            records.save(copy, args, is_whole=records.is_faithful(copy))
        else:
            tree = records.tree_of(client, load_position(client, args))
            records.save(client.convert_record(tree, to), args, is_whole=False)
