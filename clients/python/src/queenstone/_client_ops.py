"""The ops that need no seat, for both the blocking and the asyncio client."""

from array import array
from collections.abc import Sequence
from typing import Any, Literal, Unpack

from ._club_ops import ArchiveOperations, ChallengeOperations, G, TournamentOperations
from ._flow import Flow, Request, operation
from ._game_ops import GameOperations
from ._job_ops import JobOperations, Position, new_secret, position_fields, stated_result
from ._model import Json
from ._player_ops import AdminOperations, PlayerOperations
from .club import Entry
from .gomoku import GameState, GameSummary, Record, RecordedGame, State
from .jobs import Hello, JobInfo, OpHelp, Stats
from .options import (
    CallOptions,
    ConvertOptions,
    GameOptions,
    JoinOptions,
    ListOptions,
    ReadOptions,
    RefereeOptions,
    WriteOptions,
)
from .queens import QueensCheck
from .trees import Converted, Tree, record_source

# Sending one of these twice does no harm, unless it detaches a job.
_REPEATABLE = {
    *("ping", "hello", "help", "stats"),
    *("game.get", "game.list", "game.hint", "game.resume", "game.watch", "game.unwatch"),
    "game.hurry",
    *("position.get", "position.analyze", "position.solve"),
    *("record.read", "record.write", "record.convert", "record.review"),
    *("queens.count", "queens.list", "queens.solve", "queens.check"),
    *("job.get", "job.wait", "job.cancel", "job.list"),
    *("player.login", "player.logout", "player.get", "player.list", "player.history"),
    *("club.watch", "club.unwatch", "challenge.list"),
    *("admin.login", "admin.signup", "admin.bar", "admin.jobs"),
    *("archive.get", "archive.list", "archive.explore", "archive.export", "archive.import"),
    *("tournament.join", "tournament.leave", "tournament.get", "tournament.list"),
    *("tournament.watch", "tournament.unwatch", "tournament.adjudicate", "tournament.cancel"),
    "tournament.export",
}


class ClientOperations(
    JobOperations,
    PlayerOperations,
    AdminOperations,
    ArchiveOperations,
    TournamentOperations,
    ChallengeOperations[G],
):
    @property
    def connected(self) -> bool:
        """False while a connection that is known to be broken has not been restored."""
        return self._session.connected

    @operation
    def request(self, op: str, /, **fields: Any) -> Flow[dict[str, Any]]:
        """Sends any op and returns its reply as a dict. Also takes `timeout` and `on_progress`."""
        repeatable = op in _REPEATABLE and not fields.get("detach")
        reply = yield Request(op, fields, repeatable)
        if isinstance(reply.get("solution"), array):
            reply["solution"] = reply["solution"].tolist()
        if "id" in fields:
            reply["id"] = fields["id"]
        return reply

    @operation
    def ping(self, **options: Unpack[CallOptions]) -> Flow[None]:
        yield Request("ping", {**options})

    @operation
    def hello(self, **options: Unpack[CallOptions]) -> Flow[Hello]:
        """The server's version and limits."""
        return Hello.from_json((yield Request("hello", {"key": self._session.key, **options})))

    @operation
    def help(self, topic: str | None = None, **options: Unpack[CallOptions]) -> Flow[list[OpHelp]]:
        reply = yield Request("help", {"topic": topic, **options})
        return [OpHelp.from_json(op) for op in reply["ops"]]

    @operation
    def stats(self, **options: Unpack[CallOptions]) -> Flow[Stats]:
        return Stats.from_json((yield Request("stats", {**options})))

    @operation
    def new_game(self, position: Position = None, **options: Unpack[GameOptions]) -> Flow[G]:
        """Opens a game, against the AI unless `opponent="human"`."""
        return self._sit("game.new", position_fields(position, options))

    @operation
    def join_game(
        self, game: str, invite: str | None = None, **options: Unpack[JoinOptions]
    ) -> Flow[G]:
        """Takes the free seat. A public game needs no invitation."""
        return self._sit("game.join", {"game": game, "invite": invite, **options})

    @operation
    def resume_game(
        self, game: str, token: str | None = None, **options: Unpack[CallOptions]
    ) -> Flow[G]:
        """A client that is signed in as one of the game's players needs no token."""
        if token is None:
            return (yield from self._own_game(game))
        reply = yield Request("game.resume", {"game": game, "token": token, **options})
        return self._game(self._session.seats.take(reply, token))

    @operation
    def watch_game(self, game: str, **options: Unpack[CallOptions]) -> Flow[G]:
        reply = yield Request("game.watch", {"game": game, **options})
        return self._game(self._session.seats.take(reply, None))

    @operation
    def get_game(self, game: str, **options: Unpack[CallOptions]) -> Flow[GameState]:
        return GameState.from_json((yield Request("game.get", {"game": game, **options})))

    @operation
    def list_games(self, **options: Unpack[ListOptions]) -> Flow[list[GameSummary]]:
        """This client's games and the public ones."""
        games: list[GameSummary] = []
        while True:
            after = games[-1].game if games else None
            reply = yield Request("game.list", {"after": after, **options})
            games += map(GameSummary.from_json, reply["games"])
            if not reply.get("more") or not reply["games"]:
                return games

    @operation
    def position(self, position: Position = None, **options: Unpack[RefereeOptions]) -> Flow[State]:
        """Referees a position: whose turn it is, who has won and what is forbidden."""
        return State.from_json((yield Request("position.get", position_fields(position, options))))

    @operation
    def read_record(self, record: str | bytes, **options: Unpack[ReadOptions]) -> Flow[Record]:
        """Reads a record, a link or pasted moves. Give a file as bytes."""
        reply = yield Request("record.read", {**record_source(record), **options})
        return Record.from_json(reply)

    @operation
    def convert_record(
        self,
        record: str | bytes | Tree,
        to: Literal["sgf", "lib", "psq", "moves", "svg"] = "sgf",
        **options: Unpack[ConvertOptions],
    ) -> Flow[Converted]:
        """Writes a whole file or a tree, with as much of it as the format can hold."""
        reply = yield Request("record.convert", {**record_source(record), "to": to, **options})
        return Converted.from_json(reply)

    @operation
    def write_record(
        self,
        position: Position = None,
        format: Literal["sgf", "psq", "moves", "svg"] = "sgf",
        **options: Unpack[WriteOptions],
    ) -> Flow[str]:
        """A game, or one that was read from a record, keeps its players' names and its result."""
        if isinstance(position, GameOperations):
            position = position.state
        if isinstance(position, Entry) and "moves" not in options:
            fields: Json = {"entry": position.entry, **options}
        else:
            fields = _heading(position, whole="moves" not in options)
            fields |= position_fields(position, options)
        reply = yield Request("record.write", {**fields, "format": format})
        return str(reply["text"])

    @operation
    def check_queens(
        self, solution: Sequence[int | None], **options: Unpack[CallOptions]
    ) -> Flow[QueensCheck]:
        """Names the queens that attack each other. None is an empty row."""
        reply = yield Request("queens.check", {"solution": solution, **options})
        return QueensCheck.from_json(reply)

    @operation
    def get_job(self, job: str, **options: Unpack[CallOptions]) -> Flow[JobInfo]:
        return JobInfo.from_json((yield Request("job.get", {"job": job, **options})))

    @operation
    def cancel_job(self, job: str, **options: Unpack[CallOptions]) -> Flow[JobInfo]:
        return JobInfo.from_json((yield Request("job.cancel", {"job": job, **options})))

    @operation
    def list_jobs(self, **options: Unpack[CallOptions]) -> Flow[list[JobInfo]]:
        """The jobs that this connection submitted or waited for."""
        reply = yield Request("job.list", {**options})
        return [JobInfo.from_json(job) for job in reply["jobs"]]

    def _sit(self, op: str, fields: Json) -> Flow[G]:
        # With a token of our own choosing, a repeated request gets the same seat.
        token = fields.get("token") or new_secret()
        reply = yield Request(op, {**fields, "token": token})
        return self._game(self._session.seats.take(reply, token))


def _heading(position: Position, *, whole: bool) -> Json:
    """What a record says of a game beside its moves."""
    if not isinstance(position, GameState | RecordedGame):
        return {}
    black, white = position.players.black, position.players.white
    return {
        "black_name": black and black.name,
        "white_name": white and white.name,
        "result": stated_result(position) if whole else None,
        "reason": position.reason if whole else None,
        "opening": position.opening,
        "fifths": position.fifths if whole and position.fifths else None,
    }
