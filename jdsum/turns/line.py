"""Threads that take turns.

A decode is thousands of small calls, and two at once would spend their time trading the GIL. So
one thread works at a time, and long work calls `give_way` between its steps.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

Value = TypeVar("Value")

# A usual request ends within its first slice. What goes on after that is long work.
_FIRST_SECONDS, _LATER_SECONDS = 0.03, 0.002


class AbandonedError(Exception):
    """Nobody waits for the answer any more."""


@dataclass(eq=False)
class _Turn:
    wanted: Callable[[], bool]
    turns: "Turns"
    go: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))
    until: float = 0.0


_current: ContextVar[_Turn | None] = ContextVar("turn", default=None)


class Turns:
    """Round robin among the threads that are inside `taking`."""

    def __init__(self) -> None:
        self._line: deque[_Turn] = deque()  # The first is at work.
        self._lock = threading.Lock()

    def _join(self, turn: _Turn, seconds: float) -> None:
        with self._lock:
            self._line.append(turn)
            if len(self._line) == 1:
                turn.go.release()
        turn.go.acquire()
        turn.until = time.monotonic() + seconds

    def _leave(self) -> None:
        with self._lock:
            self._line.popleft()
            if self._line:
                self._line[0].go.release()

    def pass_on(self, turn: _Turn) -> None:
        if len(self._line) > 1 and time.monotonic() > turn.until:
            self._leave()
            self._join(turn, _LATER_SECONDS)

    @contextmanager
    def taking(self, wanted: Callable[[], bool] = lambda: True) -> Iterator[None]:
        """The work inside ends with `AbandonedError` at its first pause after `wanted` says no."""
        if _current.get():  # It has the turn already.
            yield
            return
        turn = _Turn(wanted, self)
        self._join(turn, _FIRST_SECONDS)
        token = _current.set(turn)
        try:
            give_way()
            yield
        finally:
            _current.reset(token)
            self._leave()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Gives up this thread's turn to wait for something, then joins the back of the line."""
        turn = _current.get()
        assert turn
        self._leave()
        try:
            yield
        finally:
            self._join(turn, _FIRST_SECONDS)

    @contextmanager
    def on_behalf_of(self, count: int) -> Iterator[None]:
        """Work for several has all their time, and does not end because this one has left."""
        turn = _current.get()
        assert turn
        own, turn.wanted = turn.wanted, lambda: True
        turn.until = time.monotonic() + count * _FIRST_SECONDS
        try:
            yield
        finally:
            turn.wanted = own


def give_way() -> None:
    """Let others work if this thread's turn is over. Outside a turn it does nothing."""
    if turn := _current.get():
        turn.turns.pass_on(turn)
        if not turn.wanted():
            raise AbandonedError


def giving_way(values: Iterable[Value]) -> Iterator[Value]:
    for value in values:
        give_way()
        yield value
