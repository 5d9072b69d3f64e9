"""`qstone admin`."""

from collections.abc import Callable

from ..blocking import Client
from . import identity, words
from .common import Args, Commands, Parser


def register(commands: Commands) -> None:
    actions = Commands(commands.add("admin", None, "run the club, with the server's admin key"))

    def add(name: str, act: Callable[[Client, Args], None], summary: str) -> Parser:
        def run(args: Args) -> None:
            with identity.as_admin(args) as client:
                act(client, args)

        parser = actions.add(name, run, summary)
        identity.add_admin_option(parser)
        return parser

    add("signup", _signup, "open or close sign-up").add_argument(
        "state", choices=("open", "closed")
    )
    parser = add("add", _add, "make players for others, and print their secrets")
    parser.add_argument("names", nargs="+", metavar="NAME")
    parser.add_argument("--bot", action="store_true")
    add("bar", _bar, "sign a player out and keep it out").add_argument("name")
    add("unbar", _unbar, "let a player back in").add_argument("name")
    add("secret", _secret, "give a player a new secret, and print it").add_argument("name")
    add("jobs", _jobs, "list everyone's jobs")
    add("cancel", _cancel, "cancel anyone's job").add_argument("job")


def _signup(client: Client, args: Args) -> None:
    client.allow_signup(args.state == "open")
    print(f"Sign-up is {args.state}.")


def _add(client: Client, args: Args) -> None:
    for name in args.names:
        made = client.add_player(name, bot=args.bot)
        print(f"{made.secret}  {words.printable(made.player)}", flush=True)


def _bar(client: Client, args: Args) -> None:
    client.bar_player(args.name)
    print(f"{words.printable(args.name)} is barred.")


def _unbar(client: Client, args: Args) -> None:
    client.bar_player(args.name, False)
    print(f"{words.printable(args.name)} may sign in again.")


def _secret(client: Client, args: Args) -> None:
    print(client.reset_secret(args.name).secret)


def _jobs(client: Client, _: Args) -> None:
    jobs = client.all_jobs()
    rows = [
        (job.job, job.op, job.status, "" if job.done is None else f"{job.done:.0%}") for job in jobs
    ]
    print(words.table([("job", "op", "status", "done"), *rows], "<<<>"))


def _cancel(client: Client, args: Args) -> None:
    job = client.cancel_job(args.job)
    print(f"{job.job} is {job.status}.")
