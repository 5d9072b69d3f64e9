"""The base of typed results, which fills a dataclass from a reply by reading its annotations."""

import dataclasses
import types
import typing
from collections.abc import Callable
from typing import Any, Self

from .errors import ProtocolError

Json = dict[str, Any]
_Converter = Callable[[Any], Any]
_known: dict[type, dict[str, _Converter | None]] = {}


@dataclasses.dataclass(frozen=True, kw_only=True)
class Model:
    """`raw` is the object as the server sent it, with any fields newer than this library."""

    raw: Json = dataclasses.field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def from_json(cls, raw: Json) -> Self:
        try:
            values = {
                name: convert(value) if convert else value
                for name, convert in _converters(cls).items()
                if (value := raw.get(name.removesuffix("_"))) is not None  # `from_` is "from"
            }
            return cls(raw=raw, **values)
        except (AttributeError, TypeError) as error:
            raise ProtocolError(f"the server's reply is not a {cls.__name__}: {error}") from None


def _converters(model: type) -> dict[str, _Converter | None]:
    if model not in _known:
        hints = typing.get_type_hints(model)
        _known[model] = {name: _converter(hint) for name, hint in hints.items() if name != "raw"}
    return _known[model]


def _converter(hint: Any) -> _Converter | None:
    """None where the JSON value is already of the annotated type."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        return _converter(arguments[0])
    if origin is list and (item := _converter(arguments[0])):
        return lambda values: [item(value) for value in values]
    if origin is dict and (member := _converter(arguments[1])):
        return lambda values: {name: member(value) for name, value in values.items()}
    if origin is None and isinstance(hint, type) and issubclass(hint, Model):
        return hint.from_json
    return None
