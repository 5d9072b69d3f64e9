"""An agent as the command line names it: a Python function, or a Gomocup brain."""

import importlib
import os
import re
import runpy
import shlex
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..gomoku import GameState
from .common import Parser, duration


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "agent",
        help="a Python function, as agent.py:choose or package.module:choose; "
        "or the command of a Gomocup brain, in quotes if it has arguments",
    )
    parser.add_argument("--time", type=duration, default=1000, help="a brain's time a move (1s)")


def function(name: str) -> Callable[[GameState], Any] | None:
    """None unless the name has the form of a function's."""
    match = re.fullmatch(r"(.+\.py|[\w.]+):(\w+)", name)
    if not match:
        return None
    source, attribute = match.groups()
    if source.endswith(".py"):
        sys.path.insert(0, str(Path(source).resolve().parent))
        names = runpy.run_path(source, run_name=Path(source).stem)
    else:
        sys.path.insert(0, os.getcwd())
        try:
            names = vars(importlib.import_module(source))
        except ImportError as error:
            raise ValueError(f"cannot import {source}: {error}") from None
    agent = names.get(attribute)
    if not callable(agent):
        raise ValueError(f"{source} has no function {attribute}")

    def choose(state: GameState) -> Any:
        try:
            return agent(state)
        except Exception:
            traceback.print_exc()  # its author needs the line, which our own errors leave out
            raise ValueError(f"{name} failed after the moves {' '.join(state.moves)}") from None

    return choose


def command(text: str) -> list[str]:
    if text.endswith(".py") and os.path.isfile(text) and not os.access(text, os.X_OK):
        raise ValueError(f"name the function too, as in {text}:choose")
    parts = [os.path.abspath(text)] if os.path.isfile(text) else shlex.split(text)
    if not parts:
        raise ValueError("name an agent")
    return parts
