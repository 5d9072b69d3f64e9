"""What the library raises: a class for each of the server's error codes, and for the network."""

from collections.abc import Mapping
from typing import Any, ClassVar


class QueenstoneError(Exception):
    """The base of every error raised here."""


class ConnectionFailed(QueenstoneError, ConnectionError):
    """The server cannot be reached, or the connection broke and could not be made again."""


class ProtocolError(QueenstoneError):
    """The other end said something that a Queenstone server would not."""


class Timeout(QueenstoneError, TimeoutError):
    """The time allowed for a call ran out. The client can still be used."""


class ServerError(QueenstoneError):
    """The server refused a request. `field` names the argument at fault, if there is one."""

    _by_code: ClassVar[dict[str, type["ServerError"]]] = {}
    code: str = "unknown"

    def __init_subclass__(cls, code: str | None = None) -> None:
        if code:
            cls.code = code
            cls._by_code[code] = cls

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field

    @classmethod
    def from_json(cls, error: Mapping[str, Any]) -> "ServerError":
        """A code that is newer than this library gives a plain ServerError with that code."""
        code = str(error.get("code", cls.code))
        refusal = cls._by_code.get(code, cls)(str(error.get("message", code)), error.get("field"))
        refusal.code = code
        return refusal


class BadJson(ServerError, code="bad_json"):
    """The request was not one JSON object."""


class UnknownOp(ServerError, code="unknown_op"):
    """The server has no such op."""


class BadArgument(ServerError, ValueError, code="bad_argument"):
    """An argument is unknown, missing, of the wrong type or out of range.

    The library raises it too, for what it can see is wrong without asking the server.
    """


class BadType(BadArgument, TypeError):
    """An argument is of a type that cannot be sent to the server, such as bytes."""


class NotFound(ServerError, code="not_found"):
    """There is no such game or job."""


class NotAllowed(ServerError, code="not_allowed"):
    """The key, token or invitation is missing or wrong, or this game does not allow that."""


class Occupied(ServerError, code="occupied"):
    """The point already holds a stone."""


class ForbiddenMove(ServerError, code="forbidden_move"):
    """Renju forbids black this point."""


class NotYourTurn(ServerError, code="not_your_turn"):
    """It is the other player's turn."""


class GameOver(ServerError, code="game_over"):
    """The game has ended."""


class Conflict(ServerError, code="conflict"):
    """The game has changed since the revision that the request named."""


class TooLarge(ServerError, code="too_large"):
    """The request is past one of the server's limits."""


class Busy(ServerError, code="busy"):
    """The server has no room for this now."""


class Cancelled(ServerError, code="cancelled"):
    """The job was cancelled."""


class StorageError(ServerError, code="storage"):
    """The server could not save the change, so it did not make it."""


class InternalError(ServerError, code="internal"):
    """A fault in the server."""
