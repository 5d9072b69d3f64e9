"""The full-screen board: what keys, clicks and the server's news do to the view."""

import asyncio
import secrets
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from ..aio import AsyncClient, AsyncGame
from ..errors import ServerError
from ..gomoku import GameState
from ..points import PASS, point_name, point_xy
from . import words
from .layout import View, compose, grid_for
from .terminal import Click, Terminal, full_screen

CLOCK_TICK, IDLE_TICK = 0.1, 0.5  # seconds between redraws when nothing happens
_STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
_LONGEST_POINT, _LONGEST_COUNT = 4, 2

Action = Callable[[], Awaitable[object]]


async def run(
    connection: dict[str, Any],
    take_place: Callable[[AsyncClient], Awaitable[AsyncGame]],
    invitation: str | None,
) -> GameState:
    """Shows the game until the user leaves, and returns its last state."""
    async with AsyncClient(**connection) as client:
        game = await take_place(client)
        with full_screen() as terminal:
            await Board(client, game, terminal, invitation).run()
        return game.state


class Board:
    def __init__(
        self, client: AsyncClient, game: AsyncGame, terminal: Terminal, invitation: str | None
    ) -> None:
        self._client = client
        self._game = game
        self._terminal = terminal
        self._view = View(game.state, (game.state.width // 2, game.state.height // 2), invitation)
        self._tasks: set[asyncio.Task[None]] = set()
        self._to_confirm: Action | None = None
        self._finished: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        loop.add_reader(sys.stdin, self._read_input)
        loop.add_signal_handler(signal.SIGWINCH, self._resize)
        for ending in (signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(ending, self._finish)
        following = asyncio.create_task(self._follow())
        try:
            while not self._finished.done():
                self._draw()
                tick = CLOCK_TICK if self._view.state.clock else IDLE_TICK
                await asyncio.wait([self._finished], timeout=tick)
            self._finished.result()
        finally:
            self._finish()
            loop.remove_reader(sys.stdin)
            for task in (following, *self._tasks):
                task.cancel()

    def _finish(self, error: Exception | None = None) -> None:
        if not self._finished.done():
            self._finished.set_exception(error) if error else self._finished.set_result(None)

    def _draw(self) -> None:
        if self._finished.done():
            return  # drawing would take the screen again
        view = self._view
        self._catch_up()
        if not self._client.connected:
            view = replace(view, alert="The connection is lost. Trying again...")
        self._terminal.paint(compose(view, self._terminal.signs, *self._terminal.size))

    def _catch_up(self) -> None:
        view, state = self._view, self._game.state
        if state is view.state:
            return
        if (state.moves, state.choices) != (view.state.moves, view.state.choices) or state.over:
            if view.awaits_count:
                view.typed = None
            view.placed, view.hint, view.note, view.alert = [], None, _commentary(state), ""
            self._to_confirm = None
        view.state, view.state_time = state, time.monotonic()

    def _resize(self) -> None:
        if not self._finished.done():
            self._terminal.resize()
            self._draw()

    async def _follow(self) -> None:
        try:
            while True:
                await self._game.wait_change()
                self._draw()
        except Exception as error:
            self._finish(error)

    # Input

    def _read_input(self) -> None:
        for event in self._terminal.events():
            confirmed, self._to_confirm = self._to_confirm, None
            self._view.alert = ""
            if isinstance(event, Click):
                self._click(event)
            elif confirmed and event == "y":
                self._do(confirmed)
            elif confirmed and event != "q":
                pass  # any other key means no
            elif self._view.typed is not None:
                self._type(self._view.typed, event)
            elif event == "q":
                self._finish()
            elif self._game.seated:
                self._press(event)
        self._draw()

    def _click(self, click: Click) -> None:
        grid = grid_for(self._view.state, *self._terminal.size)
        if self._game.seated and grid and (point := grid.point_at(*click)):
            self._view.cursor = point
            self._place(point_name(*point))

    def _type(self, typed: str, key: str) -> None:
        view = self._view
        view.typed = None
        if key == "backspace":
            view.typed = typed[:-1]
        elif view.awaits_count:
            self._type_count(typed, key)
        elif key == "enter" and typed:
            try:
                x, y = point_xy(typed)
                if x >= view.state.width or y >= view.state.height:
                    raise ValueError(f"{typed} is off the board")
            except ValueError as error:
                view.alert = f"{error}."
                return
            view.cursor = (x, y)
            self._place(point_name(x, y))
        elif key not in ("enter", "escape"):
            view.typed = (typed + key if len(key) == 1 and key.isalnum() else typed)[
                :_LONGEST_POINT
            ]

    def _type_count(self, typed: str, key: str) -> None:
        placed = self._view.placed
        if key == "escape":
            placed.pop()
        elif key == "enter" and typed:
            self._do(lambda: self._game.choose(moves=placed, count=int(typed)))
        else:
            self._view.typed = (typed + key if key.isdecimal() else typed)[:_LONGEST_COUNT]

    def _press(self, key: str) -> None:
        view, game, state = self._view, self._game, self._view.state
        people = state.opponent == "human"
        match key:
            case "up" | "down" | "left" | "right":
                (x, y), (right, up) = view.cursor, _STEPS[key]
                view.cursor = ((x + right) % state.width, (y + up) % state.height)
            case "enter" | " ":
                self._place(point_name(*view.cursor))
            case ":":
                view.typed = ""
            case "y" | "n" if state.offer and state.offer.by != state.you:
                self._do(lambda: game.answer(key == "y"))
            case "h" | "?" if not self._tasks:
                self._do(self._hint)
            case "u" if view.placed and state.step:
                view.placed.pop()
            case "u":
                self._do((lambda: game.offer("undo")) if people else game.undo)
            case "d":
                self._do(lambda: game.offer("draw"))
            case "b" | "w" if state.step:
                self._do(lambda: game.choose("black" if key == "b" else "white"))
            case "p" if state.your_turn:
                self._confirm("Pass?", lambda: game.move(PASS))
            case "r" if not state.over:
                self._confirm("Resign?", game.resign)
            case "n" if state.over:
                self._do((lambda: game.offer("rematch")) if people else self._new_game)
            case "n" if not people:
                self._confirm("Start again?", self._new_game)

    # Actions

    def _place(self, point: str) -> None:
        view, state = self._view, self._view.state
        step, stone = state.step, view.next_stone
        if not state.your_turn or len(view.placed) >= view.points_due:
            return
        if step and step.fifths and point in view.placed:
            view.placed.remove(point)
            return
        if point in state.stones() or point in view.placed:
            view.alert = f"{point} is taken."
            return
        if stone and not stone.allows(point):
            view.alert = f"{point} is outside the zone: place {words.due_stone(stone)}."
            return
        view.placed.append(point)
        placed = list(view.placed)
        if not step:
            self._do(lambda: self._game.move(point))
        elif step.fifth:
            self._do(lambda: self._game.choose(fifth=point))
        elif view.awaits_count:
            view.typed = ""
        elif len(placed) == step.fifths:
            self._do(lambda: self._game.choose(fifths=placed))
        elif len(placed) == len(step.moves):
            self._do(lambda: self._game.choose(moves=placed))

    async def _hint(self) -> None:
        view, asked_at = self._view, self._game.state.moves
        view.note = "Looking for a hint..."
        try:
            hint = await self._game.hint()
        finally:
            view.note = ""
        if self._game.state.moves == asked_at:
            view.note = f"Hint: {words.advice(hint)}"
            if hint.move != PASS and not hint.choice:
                view.hint, view.cursor = hint.move, point_xy(hint.move)

    async def _new_game(self) -> None:
        await self._game.restart(seed=secrets.randbits(31))

    def _confirm(self, question: str, action: Action) -> None:
        self._view.alert, self._to_confirm = f"{question} y/n", action

    def _do(self, action: Action) -> None:
        async def attempt() -> None:
            try:
                await action()
            except ServerError as refusal:
                view = self._view
                if view.state.step and view.state.step.fifths:
                    del view.placed[-1:]  # the rest of a long offer stays
                else:
                    view.placed = []
                view.alert = words.printable(refusal.message)
            except Exception as error:
                self._finish(error)
            self._draw()

        task = asyncio.create_task(attempt())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _commentary(state: GameState) -> str:
    if not state.ai:
        return words.opening_news(state)
    if state.settings.get("engine") == "classic":
        scored = f"Your stone scored {state.stone_score:,}. " if state.stone_score else ""
        return f"{scored}The AI played {state.ai.move} and forecasts {state.ai.score:,}."
    return f"{words.opening_news(state)} The AI played {state.ai.move}.".strip()
