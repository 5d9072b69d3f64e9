"""What can be done in a game, for both the blocking and the asyncio client."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Unpack

from ._flow import Flow, Interrupted, Request, operation
from ._seat import Seat, Seats
from .errors import Conflict, ConnectionFailed, NotAllowed, NotFound
from .gomoku import Color, GameState, Hint, other
from .options import CallOptions, ChangeOptions, HintOptions, RestartOptions, UndoOptions
from .points import point_name, point_xy

Move = str | tuple[int, int]
_Test = Callable[[GameState, GameState], bool]

MAX_TRIES = 8


class GameOperations:
    def __init__(self, seats: Seats, seat: Seat) -> None:
        self._seats = seats
        self._seat = seat

    @property
    def id(self) -> str:
        """The game's name, which is enough to watch it."""
        return self._seat.state.game

    @property
    def token(self) -> str | None:
        """The secret that resumes this seat. None for a watcher, and in a game the server made."""
        return self._seat.token

    @property
    def seated(self) -> bool:
        """False for a watcher."""
        return self._seat.plays

    @property
    def invite(self) -> str | None:
        """What another person needs, with `id`, to join."""
        return self._seat.invite

    @property
    def state(self) -> GameState:
        """The latest state that has reached this client."""
        return self._seat.state

    def __repr__(self) -> str:
        state = self.state
        return f"<{type(self).__name__} {self.id}: {state.status}, {len(state.moves)} moves>"

    def __str__(self) -> str:
        return str(self.state)

    def _repr_svg_(self) -> str:
        return self.state.svg()

    @operation
    def move(self, move: Move, **options: Unpack[ChangeOptions]) -> Flow[GameState]:
        """Plays "h8", (x, y) or "pass". Against the AI, returns once it has answered."""
        return (yield from self._move(move, options))

    @operation
    def undo(self, **options: Unpack[UndoOptions]) -> Flow[GameState]:
        """Against the AI, goes back to your previous turn."""
        return self._change("game.undo", options, lambda old, new: new.moves != old.moves)

    @operation
    def resign(self, **options: Unpack[ChangeOptions]) -> Flow[GameState]:
        return self._change("game.resign", options, lambda _, new: new.over, guarded=False)

    @operation
    def restart(self, **options: Unpack[RestartOptions]) -> Flow[GameState]:
        """Against the AI, goes back to the starting position."""
        return self._restart(options)

    @operation
    def offer(
        self, kind: Literal["draw", "undo", "rematch"], **options: Unpack[ChangeOptions]
    ) -> Flow[GameState]:
        def made(old: GameState, new: GameState) -> bool:
            stands = new.offer is not None and new.offer.kind == kind
            return stands or new.over != old.over or len(new.moves) < len(old.moves)

        return self._change("game.offer", {"kind": kind, **options}, made)

    @operation
    def answer(self, accept: bool, **options: Unpack[ChangeOptions]) -> Flow[GameState]:
        """Accepts or declines the offer in `state`. Raises Conflict if another has replaced it."""
        return self._change(
            "game.answer",
            {"accept": accept, **options},
            happened=lambda _, new: new.offer is None,
            still_meant=lambda old, new: old.offer in (None, new.offer),
        )

    @operation
    def choose(
        self,
        color: Color | None = None,
        moves: str | Sequence[str] | None = None,
        *,
        count: int | None = None,
        fifths: str | Sequence[str] | None = None,
        fifth: Move | None = None,
        **options: Unpack[ChangeOptions],
    ) -> Flow[GameState]:
        """Takes the opening's step, with the fields that `state.step` asks for."""
        picked = None if fifth is None else _spelled(fifth)
        fields = {"color": color, "moves": moves, "count": count, "fifths": fifths, "fifth": picked}

        def chosen(old: GameState, new: GameState) -> bool:
            # The opponent may have chosen first, unseen by us. A swap changes who holds a colour.
            held = old.you
            for choice in new.choices[len(old.choices) :]:
                if choice.by == held:
                    return True
                if held and choice.color == held:
                    held = other(held)
            return new.phase != old.phase and not new.choices  # a server that has only swap2

        return self._change("game.choose", {**fields, **options}, chosen)

    @operation
    def hint(self, **options: Unpack[HintOptions]) -> Flow[Hint]:
        reply = yield Request("game.hint", {**self._seat.address(), **options})
        return Hint.from_json(reply)

    @operation
    def hurry(self, **options: Unpack[CallOptions]) -> Flow[GameState]:
        """Makes the AI play its best move so far, if it is thinking.

        A blocking client is busy while its `move` waits, so resume the game on another for this.
        """
        reply = yield Request("game.hurry", self._seat.address())
        return self._seats.answered(self._seat, reply)

    @operation
    def refresh(self, **options: Unpack[CallOptions]) -> Flow[GameState]:
        """Asks the server for the state."""
        return self._refresh()

    @operation
    def close(self, **options: Unpack[CallOptions]) -> Flow[None]:
        """Gives up the seat for good, resigning a game in play; or stops watching."""
        return self._close()

    def _move(self, move: Move, options: Mapping[str, object]) -> Flow[GameState]:
        point = _spelled(move)

        def played(old: GameState, new: GameState) -> bool:
            # The opponent may have moved first, unseen by us.
            later = range(len(old.moves), len(new.moves))
            # In an opening our stone may since have become the opponent's.
            ours = (i for i in later if i < new.given_moves or new.color_of_move(i) == new.you)
            return any(new.moves[i] == point for i in ours)

        return self._change("game.move", {"move": point, **options}, played)

    def _restart(self, options: Mapping[str, object]) -> Flow[GameState]:
        return self._change("game.restart", options, lambda _, __: False)  # twice is as once

    def _refresh(self) -> Flow[GameState]:
        reply = yield Request("game.get", self._seat.address())
        return self._seats.answered(self._seat, reply)

    def _close(self) -> Flow[None]:
        with contextlib.suppress(NotFound, NotAllowed):  # the seat is gone already
            yield Request("game.close" if self.seated else "game.unwatch", self._seat.address())
        self._seats.leave(self._seat, NotFound("this client has left the game"))

    def _change(
        self,
        op: str,
        fields: Mapping[str, object],
        happened: _Test,
        still_meant: _Test = lambda _, __: True,
        guarded: bool = True,
    ) -> Flow[GameState]:
        """Makes a change at most once, however often the connection breaks.

        Each attempt names the revision that it applies to, so of all the copies in flight only one
        can succeed. Where a reply is lost, `happened` tells from the states before and after.
        """
        before, in_doubt = self.state, False
        insisted = fields.get("rev")
        for _ in range(MAX_TRIES):
            rev = before.rev if insisted is None and guarded else insisted
            request = Request(op, {**self._seat.address(), **fields, "rev": rev}, repeatable=False)
            conflict = None
            try:
                return self._seats.answered(self._seat, (yield request))
            except Interrupted:
                in_doubt = True
            except Conflict as error:
                conflict = error
            now = yield from self._refresh()
            if in_doubt and now.rev != before.rev and happened(before, now):
                return now
            if conflict and (insisted is not None or now.rev == before.rev):
                raise conflict
            if not still_meant(before, now):
                raise conflict or Conflict("the game has changed meanwhile")
            before = now
        raise ConnectionFailed(f"{op} got no clear answer in {MAX_TRIES} tries")


def _spelled(move: Move) -> str:
    """The move as replies spell it. What is not a point is left for the server to refuse."""
    if not isinstance(move, str):
        return point_name(*move)
    try:
        return point_name(*point_xy(move))
    except ValueError:
        return move.strip().lower()
