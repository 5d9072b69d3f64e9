"""Club results: players, challenges, the archive and tournaments.

Dates end in `_at`, and are milliseconds since 1970 in UTC.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from ._model import Model
from .gomoku import Choice, Clock, Color, GameState, Opening, Reason, Result, Rule, State

TournamentFormat = Literal["swiss", "round-robin"]
TournamentStatus = Literal["open", "playing", "over"]


@dataclass(frozen=True, kw_only=True)
class Identity(Model):
    player: str
    bot: bool = False


@dataclass(frozen=True, kw_only=True)
class Credentials(Identity):
    secret: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Presence(Identity):
    """Whether a player is online. As an event, it says that one has come or gone."""

    online: bool
    level: int | None = None  # for one of the server's levels


@dataclass(frozen=True, kw_only=True)
class PlayerRating(Model):
    rating: int
    deviation: int
    games: int
    provisional: bool


@dataclass(frozen=True, kw_only=True)
class Profile(Presence):
    created_at: int
    barred: bool = False
    ratings: dict[str, PlayerRating]  # by rule


@dataclass(frozen=True, kw_only=True)
class RatedPlayer(Presence, PlayerRating):
    pass


@dataclass(frozen=True, kw_only=True)
class PlayerPage(Model):
    players: list[RatedPlayer]
    more: bool


@dataclass(frozen=True, kw_only=True)
class RatingPoint(Model):
    """A rating as one game left it."""

    entry: str
    ended_at: int
    rating: int
    deviation: int


@dataclass(frozen=True, kw_only=True)
class SignedOut(Model):
    player: str
    reason: Literal["secret", "barred", "deleted"]


@dataclass(frozen=True, kw_only=True)
class TimeControl(Model):
    initial_ms: int
    increment_ms: int


@dataclass(frozen=True, kw_only=True)
class Terms(Model):
    """What the game of a challenge, or each of a tournament, is played under."""

    rule: Rule
    width: int
    height: int
    black: list[str] = field(default_factory=list)
    white: list[str] = field(default_factory=list)
    first: Color = "black"
    moves: list[str] = field(default_factory=list)
    opening: Opening | None = None
    clock: TimeControl | None = None
    rated: bool
    hints: bool
    grace_ms: int  # for each side's first action, before its clock starts


@dataclass(frozen=True, kw_only=True)
class Challenge(Terms):
    challenge: str
    status: Literal["open", "accepted", "declined", "cancelled", "lapsed"]
    from_: str  # its maker, whom `bot`, `rating` and `color` describe
    bot: bool
    rating: int
    color: Literal["black", "white", "random"]
    to: str | None = None  # None if anyone may accept
    public: bool
    game: str | None = None
    reason: str | None = None  # why it was declined


@dataclass(frozen=True, kw_only=True)
class TournamentSummary(Terms):
    tournament: str
    name: str
    organiser: str | None = None
    format: TournamentFormat
    status: TournamentStatus
    round: int
    rounds: int | None = None
    games: int  # to a pairing
    manual: bool
    entrants: int
    created_at: int


@dataclass(frozen=True, kw_only=True)
class Pairing(Model):
    """One game, or a bye for `black`. A player that has been deleted is None."""

    round: int
    board: int
    black: str | None = None
    white: str | None = None
    black_row: int = 0  # its place in the standings, from 1
    white_row: int | None = None
    game: str | None = None
    started: bool
    result: Result | None = None
    reason: Reason | Literal["bye"] | None = None
    entry: str | None = None


@dataclass(frozen=True, kw_only=True)
class Standing(Model):
    player: str | None = None
    bot: bool
    rank: int
    points: float
    buchholz: float
    sonneborn_berger: float
    wins: int
    draws: int
    losses: int
    byes: int
    rating: int  # when it joined
    withdrawn: bool


@dataclass(frozen=True, kw_only=True)
class Tournament(TournamentSummary):
    pairings: list[Pairing]
    standings: list[Standing]


@dataclass(frozen=True, kw_only=True)
class TournamentPage(Model):
    tournaments: list[TournamentSummary]
    more: bool


@dataclass(frozen=True, kw_only=True)
class Account(Identity):
    """Who a client is signed in as, and what that player has under way."""

    challenges: list[Challenge]
    games: list[GameState]
    tournaments: list[TournamentSummary]


@dataclass(frozen=True, kw_only=True)
class Side(Model):
    """Who played one colour of an archived game. Only `player` is vouched for."""

    player: str | None = None
    name: str | None = None
    ai: bool = False
    rating: int | None = None  # before the game
    rating_change: int | None = None


@dataclass(frozen=True, kw_only=True)
class Sides(Model):
    black: Side
    white: Side

    def __getitem__(self, color: Color) -> Side:
        return self.black if color == "black" else self.white


@dataclass(frozen=True, kw_only=True)
class EntrySummary(Model):
    entry: str
    game: str | None = None
    rule: Rule
    width: int
    height: int
    players: Sides
    move_count: int
    winner: Color | None = None
    reason: Reason | None = None
    result: Result | None = None
    rated: bool
    started_at: int | None = None
    ended_at: int
    opening: Opening | None = None
    tournament: str | None = None
    imported: bool = False


@dataclass(frozen=True, kw_only=True)
class Entry(State, EntrySummary):
    """A finished game. It serves wherever a position is taken."""

    times_ms: list[int | None]  # what each move took
    choices: list[Choice] = field(default_factory=list)
    clock: Clock | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    info: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class EntryPage(Model):
    entries: list[EntrySummary]
    more: bool


@dataclass(frozen=True, kw_only=True)
class Continuation(Model):
    """A move, and how the games that had it ended."""

    move: str
    games: int
    black: int
    white: int
    draws: int


@dataclass(frozen=True, kw_only=True)
class Exploration(Model):
    games: int
    moves: list[Continuation]
    more: bool


@dataclass(frozen=True, kw_only=True)
class ExportPage(Model):
    text: str = field(repr=False)
    count: int
    more: bool
    after: str | None = None


@dataclass(frozen=True, kw_only=True)
class Import(Model):
    imported: int
    known: int  # those that were there already
