"""What a client knows of its games: the latest state of each, and the changes not yet read."""

from collections import deque
from dataclasses import replace

from ._flow import BACKLOG, Signal
from ._model import Json
from .gomoku import GameState, other

# Fields that may differ between two views of an unchanged game.
_PASSING = ("ai", "ai_choice", "stone_score", "challenge", "grace_ms")


class Seat(Signal):
    """A place at a game: held by a token, or by being signed in as its player, or a watcher's."""

    def __init__(
        self, state: GameState, token: str | None, invite: str | None, *, plays: bool
    ) -> None:
        super().__init__()
        self.state = state
        self.plays = plays
        self.token = token
        self.invite = invite
        self.unread: deque[GameState] = deque(maxlen=BACKLOG)
        self.error: Exception | None = None  # why no more changes will come

    def address(self) -> Json:
        return {"game": self.state.game, "token": self.token}

    def update(self, state: GameState, *, news: bool) -> None:
        if state.rev < self.state.rev:
            return
        if not news:
            self.unread.clear()  # the caller is given this state, and these are older
        elif state != replace(self.state, **{name: getattr(state, name) for name in _PASSING}):
            self.unread.append(state)
        self.state = state
        self.notify()

    def lose(self, error: Exception) -> None:
        self.error = error
        self.notify()

    def has_news(self) -> bool:
        return bool(self.unread or self.error)

    def needs_player(self) -> bool:
        """Whether the game is over or waits for this seat, to move or to answer an offer."""
        state = self.state
        asked = self.plays and state.offer is not None and state.offer.by != state.you
        return state.over or state.your_turn or asked

    def next_unread(self) -> GameState:
        if not self.unread:
            self.check()
        return self.unread.popleft()

    def check(self) -> None:
        if self.error:
            raise self.error


class Seats:
    """One client's seats. It may hold both of a game's, and watch it too."""

    def __init__(self) -> None:
        self._by_game: dict[str, list[Seat]] = {}

    def all(self) -> list[Seat]:
        return [seat for seats in self._by_game.values() for seat in seats]

    def take(self, reply: Json, token: str | None) -> Seat:
        state = GameState.from_json(reply)
        seats = self._by_game.setdefault(state.game, [])
        plays = token is not None
        seat = next((seat for seat in seats if (seat.token, seat.plays) == (token, plays)), None)
        if seat is None:
            seat = Seat(state, token, reply.get("invite"), plays=plays)
            seats.append(seat)
        self.answered(seat, reply)
        return seat

    def own(self, game: str) -> Seat | None:
        return next((seat for seat in self._by_game.get(game, []) if seat.plays), None)

    def take_own(self, state: Json) -> Seat:
        """The seat of the player that the client is signed in as, which needs no token."""
        seat = self.own(state["game"])
        if seat is None:
            seat = Seat(GameState.from_json(state), None, None, plays=True)
            self._by_game.setdefault(state["game"], []).append(seat)
        self.answered(seat, state, news=True)
        return seat

    def leave(self, seat: Seat, why: Exception) -> None:
        seat.lose(why)
        game = seat.state.game
        self._by_game[game] = [kept for kept in self._by_game.get(game, []) if kept is not seat]
        if not self._by_game[game]:
            del self._by_game[game]

    def answered(self, asker: Seat, reply: Json, *, news: bool = False) -> GameState:
        """Takes the reply to a seat's own request, of which the server sends us no event."""
        state = GameState.from_json(reply)
        asker.update(state, news=news)
        for seat in self._by_game.get(state.game, []):
            if seat is asker:
                seat.error = None
            else:
                you = other(state.you) if state.you and asker.plays else seat.state.you
                seat.update(replace(state, you=you if seat.plays else None), news=True)
        return state

    def announced(self, event: Json) -> None:
        state = GameState.from_json(event)
        seats = self._by_game.get(state.game, [])
        holds_both = sum(seat.plays for seat in seats) > 1
        for seat in seats:
            you = seat.state.you if holds_both or not seat.plays else state.you
            seat.update(replace(state, you=you), news=True)

    def came_or_went(self, event: Json) -> None:
        """Presence is no change to the game, so it shows in `state` but is not queued as one."""
        for seat in self._by_game.get(event["game"], []):
            players = seat.state.players
            if player := players[event["color"]]:
                changed: Json = {event["color"]: replace(player, connected=event["connected"])}
                seat.state = replace(seat.state, players=replace(players, **changed))
                seat.notify()
