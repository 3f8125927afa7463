"""Those in line who ask the same question are answered in one batch."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

from jdsum.turns.line import Turns

Given = TypeVar("Given")
Question = TypeVar("Question", bound=Hashable)
Made = TypeVar("Made")


class Gathering(Generic[Given, Question, Made]):
    """Call it inside a turn, which is all the locking that it needs. Nobody waits for latecomers."""

    def __init__(self, turns: Turns, work: Callable[[list[Given], Question], list[Made]]) -> None:
        self._turns, self._work = turns, work
        self._open: dict[Question, tuple[list[Given], Future[list[Made]]]] = {}

    def __call__(self, given: Given, question: Question) -> Made:
        is_first = question not in self._open
        group, made = self._open.setdefault(question, ([], Future()))
        place = len(group)
        group.append(given)
        with self._turns.aside():
            if not is_first:
                return made.result()[place]
        del self._open[question]  # Everyone who was in line has had a turn in which to join.
        try:
            with self._turns.on_behalf_of(len(group)):
                made.set_result(self._work(group, question))
        except BaseException as error:
            made.set_exception(error)
        return made.result()[place]
