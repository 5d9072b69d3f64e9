"""What a client is to the club, which each new connection must say again, and the club's news."""

from collections import deque
from collections.abc import Iterator

from ._flow import BACKLOG, Flow, Request, Signal
from ._model import Json, Model
from ._seat import Seat, Seats
from .club import Account, Challenge, Presence, SignedOut, Tournament, TournamentSummary
from .errors import NotAllowed, ServerError

News = Account | Challenge | Presence | SignedOut | Tournament | TournamentSummary

_EVENTS: dict[str, type[Challenge | Presence | Tournament | TournamentSummary]] = {
    "challenge": Challenge,
    "online": Presence,
    "tournament": Tournament,
    "tournament_status": TournamentSummary,
}


class Membership(Signal):
    def __init__(self, seats: Seats) -> None:
        super().__init__()
        self.player: str | None = None
        self.secret: str | None = None
        self.admin_key: str | None = None
        self.watches_club = False
        self.tournaments: set[str] = set()  # those watched
        self.error: Exception | None = None  # why no more news will come
        self._seats = seats
        self._unread: deque[News | Seat | ServerError] = deque(maxlen=BACKLOG)

    def has_news(self) -> bool:
        return bool(self._unread or self.error)

    def next_unread(self) -> News | Seat:
        news = self._unread.popleft() if self._unread else self.error
        assert news
        if isinstance(news, Model | Seat):
            return news
        raise news

    def lose(self, error: Exception) -> None:
        self.error = error
        self.notify()

    def announced(self, kind: str, event: Json) -> None:
        if kind == "game_start":
            self._tell(self._seats.take_own(event))
        elif kind == "signed_out":
            self.signed_out()
            self._tell(SignedOut.from_json(event))
        elif kind in _EVENTS:
            self._tell(_EVENTS[kind].from_json(event))

    def sign_in(self, secret: str) -> Flow[Account]:
        """What the player has under way is told as news too, for one loop to deal with."""
        account = Account.from_json((yield Request("player.login", {"secret": secret})))
        if self.player not in (None, account.player):
            self.signed_out()
        self.player, self.secret = account.player, secret
        self._tell(account)
        for state in account.games:
            if not self._seats.own(state.game):
                self._tell(self._seats.take_own(state.raw))
        for challenge in account.challenges:
            self._tell(challenge)
        return account

    def signed_out(self) -> None:
        self.player = self.secret = None
        for seat in self._seats.all():
            if seat.plays and not seat.token:
                self._seats.leave(seat, NotAllowed("this client has been signed out"))

    def sign_in_again(self) -> Flow[None]:
        if self.admin_key:
            try:
                yield Request("admin.login", {"key": self.admin_key})
            except ServerError as refusal:
                self._tell(refusal)
        if self.secret:
            try:
                yield from self.sign_in(self.secret)
            except ServerError as refusal:
                if isinstance(refusal, NotAllowed):
                    self.signed_out()
                self._tell(refusal)

    def watches_to_renew(self) -> Iterator[Flow[None]]:
        if self.watches_club:
            yield self._watch_club_again()
        yield from map(self._watch_again, self.tournaments)

    def _watch_club_again(self) -> Flow[None]:
        yield Request("club.watch", {})

    def _watch_again(self, tournament: str) -> Flow[None]:
        try:
            reply = yield Request("tournament.watch", {"tournament": tournament})
        except ServerError as refusal:
            self._tell(refusal)
        else:
            self._tell(Tournament.from_json(reply))

    def _tell(self, news: News | Seat | ServerError) -> None:
        self._unread.append(news)
        self.notify()
