"""What the server says about itself and about its jobs."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ._model import Model

JobStatus = Literal["queued", "running", "done", "cancelled", "failed"]


@dataclass(frozen=True, kw_only=True)
class CountEstimate(Model):
    """A sampled number of solutions, with a 95% interval once enough samples found any."""

    count: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, kw_only=True)
class Progress(Model):
    """A running job's report. An analysis adds its best line so far."""

    job: str
    done: float | None = None  # 0 to 1
    eta_ms: int | None = None
    estimate: CountEstimate | None = None  # of a long count
    nodes: int | None = None
    move: str | None = None
    score: int | None = None
    depth: int | None = None
    win_in: int | None = None
    win_rate: float | None = None
    pv: list[str] = field(default_factory=list)
    ms: int | None = None
    lines: list[dict[str, Any]] = field(default_factory=list, repr=False)


@dataclass(frozen=True, kw_only=True)
class JobResult(Model):
    """The fields that every job's result has."""

    job: str = field(default="", repr=False, compare=False)
    status: JobStatus = field(default="done", repr=False)
    ms: int = field(default=0, compare=False)


@dataclass(frozen=True, kw_only=True)
class JobInfo(JobResult):
    """Any job, at any stage. Once it is done, `raw` holds its result."""

    job: str = ""
    status: JobStatus = "done"
    op: str | None = None
    done: float | None = None
    eta_ms: int | None = None
    error: dict[str, str] | None = None  # why it failed
    estimate: CountEstimate | None = None


@dataclass(frozen=True, kw_only=True)
class Hello(Model):
    name: str
    version: str
    engine_version: int
    protocol: int
    limits: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class OpHelp(Model):
    op: str
    summary: str
    args: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Stats(Model):
    connections: int
    games: int
    jobs: int
    uptime_ms: int = 0
    requests: int = 0
    refusals: int = 0
    queues: dict[str, dict[str, int]] = field(default_factory=dict)  # by lane
    latencies: dict[str, dict[str, int]] = field(default_factory=dict)  # by op
    memory: dict[str, int] = field(default_factory=dict)
    cluster: dict[str, Any] | None = None  # only where the server has a broker
