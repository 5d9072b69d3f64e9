"""Lets one test drive either client: the asyncio one is given a blocking face."""

import asyncio
import inspect

from queenstone import AsyncClient, AsyncGame, AsyncJob, Client
from queenstone.aio import AsyncStarter


class Awaited:
    """Runs each coroutine of an asyncio object to its end."""

    def __init__(self, target, loop):
        self._target, self._loop = target, loop

    def __getattr__(self, name):
        value = getattr(self._target, name)
        if not callable(value):
            return self._plain(value)

        def call(*args, **options):
            args = [arg._target if isinstance(arg, Awaited) else arg for arg in args]
            return self._plain(value(*args, **options))

        return call

    def __iter__(self):
        return self._plain(aiter(self._target))

    def __enter__(self):
        return self._plain(self._target.__aenter__())

    def __exit__(self, *error):
        self._plain(self._target.__aexit__(*error))

    def _plain(self, value):
        if inspect.iscoroutine(value):
            value = self._loop.run_until_complete(value)
        if inspect.isasyncgen(value):
            return iter(lambda: self._loop.run_until_complete(anext(value, None)), None)
        if isinstance(value, AsyncClient | AsyncGame | AsyncJob | AsyncStarter):
            return Awaited(value, self._loop)
        return value


def open_client(form, stack, **settings):
    if form == "blocking":
        return stack.enter_context(Client(**settings))
    loop = stack.enter_context(asyncio.Runner()).get_loop()
    return stack.enter_context(Awaited(AsyncClient(**settings), loop))
