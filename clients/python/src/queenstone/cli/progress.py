"""A progress bar on standard error. Where that is not a terminal, nothing is drawn."""

import shutil
import sys
from typing import Self

from ..jobs import Progress
from . import words

_BAR_WIDTH = 30


class ProgressBar:
    """Pass it as `on_progress`. As a context manager, it wipes its line at the end."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._visible = sys.stderr.isatty()
        self._cells = "█░" if sys.stderr.encoding.lower() == "utf-8" else "#-"
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.wipe()

    def wipe(self) -> None:
        if self._width:
            self._write("")

    def __call__(self, report: Progress) -> None:
        if report.move:
            line = f"{words.evaluation(report)}  {words.variation(report.pv or [report.move])}"
            self.show(None, f"depth {report.depth}  {line}")
        elif report.eta_ms is not None:
            total = f", {words.estimate(report.estimate)}" if report.estimate else ""
            self.show(report.done, f"{words.span(report.eta_ms)} left{total}")
        else:
            self.show(report.done, f"{report.nodes:,} nodes" if report.nodes else "")

    def show(self, done: float | None, note: str) -> None:
        parts = [self._label, note]
        if done is not None:
            full = int(done * _BAR_WIDTH)
            bar = self._cells[0] * full + self._cells[1] * (_BAR_WIDTH - full)
            parts.insert(1, f"{bar} {int(done * 100):3}%")
        if self._visible:
            self._write("  ".join(parts)[: shutil.get_terminal_size().columns - 1])

    def _write(self, line: str) -> None:
        print(f"\r{line:{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(line)
