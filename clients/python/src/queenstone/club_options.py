"""The keyword arguments of the club's methods. `options` says how they are sent."""

from collections.abc import Iterable
from typing import Literal

from .club import TournamentFormat, TournamentStatus
from .gomoku import Color, Opening, Rule
from .options import CallOptions, ClockOptions, PositionOptions


class SecretOptions(CallOptions, total=False):
    secret: str | None  # of your own, so that it can be saved before it is sent


class SignUpOptions(SecretOptions, total=False):
    bot: bool | None


class HistoryOptions(CallOptions, total=False):
    rule: Rule | None
    limit: int | None


class PlayerListOptions(HistoryOptions, total=False):
    online: bool | None
    bot: bool | None
    provisional: bool | None
    after: str | None


class TermsOptions(PositionOptions, total=False):
    opening: Opening | None
    clock: ClockOptions | None
    rated: bool | None
    hints: bool | None
    grace_ms: int | None


class ChallengeOptions(TermsOptions, total=False):
    color: Color | Literal["random"] | None
    public: bool | None


class ArchiveFilters(PositionOptions, total=False):
    player: str | None
    opponent: str | None
    tournament: str | None
    game: str | None
    since: int | None


class ArchivePageOptions(ArchiveFilters, total=False):
    limit: int | None
    after: str | None


class TournamentOptions(TermsOptions, total=False):
    format: TournamentFormat | None
    rounds: int | None
    games: int | None
    levels: Iterable[int] | None
    manual: bool | None
    retry_key: str | None


class TournamentListOptions(CallOptions, total=False):
    status: TournamentStatus | None
    limit: int | None
    after: str | None
