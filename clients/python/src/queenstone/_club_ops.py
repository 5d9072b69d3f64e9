"""The ops on challenges, the archive and tournaments, for both clients."""

from abc import ABC, abstractmethod
from typing import Generic, Literal, TypeVar, Unpack

from ._flow import Flow, Request, operation
from ._game_ops import GameOperations
from ._job_ops import Position, new_secret, position_fields
from ._seat import Seat
from ._session import Session
from .club import (
    Challenge,
    Entry,
    EntryPage,
    Exploration,
    ExportPage,
    Import,
    Tournament,
    TournamentPage,
    TournamentSummary,
)
from .club_options import (
    ArchiveFilters,
    ArchivePageOptions,
    ChallengeOptions,
    TournamentListOptions,
    TournamentOptions,
)
from .errors import NotAllowed
from .gomoku import Result
from .options import CallOptions, SourceOptions
from .trees import record_source

G = TypeVar("G", bound=GameOperations)


class ChallengeOperations(ABC, Generic[G]):
    _session: Session

    @abstractmethod
    def _game(self, seat: Seat) -> G: ...

    @operation
    def challenge(
        self, to: str | None = None, **options: Unpack[ChallengeOptions]
    ) -> Flow[Challenge]:
        """Offers a game to a player, or to anyone. The game itself comes as an event."""
        reply = yield Request("challenge.new", {"to": to, **options}, repeatable=False)
        return Challenge.from_json(reply)

    @operation
    def accept_challenge(self, challenge: str, **options: Unpack[CallOptions]) -> Flow[G]:
        fields = {"challenge": challenge, "accept": True, **options}
        reply = yield Request("challenge.answer", fields, repeatable=False)
        return self._game(self._session.seats.take_own(reply))

    @operation
    def decline_challenge(
        self, challenge: str, reason: str | None = None, **options: Unpack[CallOptions]
    ) -> Flow[None]:
        fields = {"challenge": challenge, "accept": False, "reason": reason, **options}
        yield Request("challenge.answer", fields, repeatable=False)

    @operation
    def cancel_challenge(self, challenge: str, **options: Unpack[CallOptions]) -> Flow[Challenge]:
        fields = {"challenge": challenge, **options}
        return Challenge.from_json((yield Request("challenge.cancel", fields, repeatable=False)))

    @operation
    def list_challenges(self, **options: Unpack[CallOptions]) -> Flow[list[Challenge]]:
        """The open ones that you made or may accept."""
        reply = yield Request("challenge.list", {**options})
        return [Challenge.from_json(challenge) for challenge in reply["challenges"]]

    def _own_game(self, game: str) -> Flow[G]:
        reply = yield Request("game.get", {"game": game})
        if not reply.get("you"):
            raise NotAllowed("sign in as one of this game's players, or give a seat's token")
        return self._game(self._session.seats.take_own(reply))


class ArchiveOperations:
    @operation
    def get_entry(self, entry: str, **options: Unpack[CallOptions]) -> Flow[Entry]:
        return Entry.from_json((yield Request("archive.get", {"entry": entry, **options})))

    @operation
    def list_entries(
        self, position: Position = None, **options: Unpack[ArchivePageOptions]
    ) -> Flow[EntryPage]:
        """One page of finished games, latest first."""
        reply = yield Request("archive.list", position_fields(position, options))
        return EntryPage.from_json(reply)

    @operation
    def explore(
        self, position: Position = None, **options: Unpack[ArchiveFilters]
    ) -> Flow[Exploration]:
        """What has been played from a position, and how it turned out."""
        reply = yield Request("archive.explore", position_fields(position, options))
        return Exploration.from_json(reply)

    @operation
    def export_entries(
        self, position: Position = None, **options: Unpack[ArchivePageOptions]
    ) -> Flow[ExportPage]:
        """One page of finished games as SGF. Pages can be joined end to end."""
        reply = yield Request("archive.export", position_fields(position, options))
        return ExportPage.from_json(reply)

    @operation
    def import_record(self, record: str | bytes, **options: Unpack[SourceOptions]) -> Flow[Import]:
        """For the admin: adds a record's games to the archive, each only once."""
        reply = yield Request("archive.import", {**record_source(record), **options})
        return Import.from_json(reply)


class TournamentOperations:
    _session: Session

    @operation
    def new_tournament(
        self, name: str, **options: Unpack[TournamentOptions]
    ) -> Flow[TournamentSummary]:
        """Makes you its organiser, and not an entrant."""
        fields = {**options, "name": name, "retry_key": options.get("retry_key") or new_secret()}
        return TournamentSummary.from_json((yield Request("tournament.new", fields)))

    @operation
    def join_tournament(
        self, tournament: str, **options: Unpack[CallOptions]
    ) -> Flow[TournamentSummary]:
        """Each of your games then comes as an event."""
        reply = yield Request("tournament.join", {"tournament": tournament, **options})
        return TournamentSummary.from_json(reply)

    @operation
    def leave_tournament(
        self, tournament: str, player: str | None = None, **options: Unpack[CallOptions]
    ) -> Flow[TournamentSummary]:
        """The organiser can withdraw another `player`."""
        fields = {"tournament": tournament, "player": player, **options}
        return TournamentSummary.from_json((yield Request("tournament.leave", fields)))

    @operation
    def start_tournament(
        self, tournament: str, round: int = 1, **options: Unpack[CallOptions]
    ) -> Flow[TournamentSummary]:
        """Starts the first round, or in a `manual` tournament the one named."""
        fields = {"tournament": tournament, "round": round, **options}
        return TournamentSummary.from_json((yield Request("tournament.start", fields)))

    @operation
    def get_tournament(self, tournament: str, **options: Unpack[CallOptions]) -> Flow[Tournament]:
        reply = yield Request("tournament.get", {"tournament": tournament, **options})
        return Tournament.from_json(reply)

    @operation
    def watch_tournament(self, tournament: str, **options: Unpack[CallOptions]) -> Flow[Tournament]:
        """As it stands. It comes again as an event after changes, and after a reconnection."""
        reply = yield Request("tournament.watch", {"tournament": tournament, **options})
        self._session.membership.tournaments.add(reply["tournament"])
        return Tournament.from_json(reply)

    @operation
    def unwatch_tournament(self, tournament: str, **options: Unpack[CallOptions]) -> Flow[None]:
        self._session.membership.tournaments.discard(tournament)
        yield Request("tournament.unwatch", {"tournament": tournament, **options})

    @operation
    def list_tournaments(self, **options: Unpack[TournamentListOptions]) -> Flow[TournamentPage]:
        """One page, latest first."""
        return TournamentPage.from_json((yield Request("tournament.list", {**options})))

    @operation
    def adjudicate(
        self, tournament: str, game: str, result: Result, **options: Unpack[CallOptions]
    ) -> Flow[Tournament]:
        fields = {"tournament": tournament, "game": game, "result": result, **options}
        return Tournament.from_json((yield Request("tournament.adjudicate", fields)))

    @operation
    def cancel_tournament(
        self, tournament: str, **options: Unpack[CallOptions]
    ) -> Flow[TournamentSummary]:
        reply = yield Request("tournament.cancel", {"tournament": tournament, **options})
        return TournamentSummary.from_json(reply)

    @operation
    def export_tournament(
        self,
        tournament: str,
        format: Literal["csv", "sgf"] = "csv",
        table: Literal["standings", "games"] | None = None,
        **options: Unpack[CallOptions],
    ) -> Flow[str]:
        """The cross-table or the results as CSV, or the games as SGF."""
        fields = {"tournament": tournament, "format": format, "table": table, **options}
        return str((yield Request("tournament.export", fields))["text"])
