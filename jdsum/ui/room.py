"""How the server's visitors share the models: in turns, in one batch where they can, up to a limit."""

from contextlib import AbstractContextManager

from jdsum import Summarizer
from jdsum.pipeline import Request, Result, split_posting
from jdsum.turns import Gathering, Turns
from jdsum.ui.blocks import SENDER_LEFT
from jdsum.wording import UserError

MAX_WORK = 1_000_000  # decoder steps. Any text that is allowed fits at the default settings.
_LIGHT_WORK = 20_000  # Heavier requests run alone, or they would hold up their whole batch.
_LIGHT_CHARACTERS = 3_000


class Room:
    def __init__(self, summarizer: Summarizer) -> None:
        self._summarizer, self._turns = summarizer, Turns()
        self._together = Gathering(self._turns, summarizer.run)

    def turn(self) -> AbstractContextManager[None]:
        """For any work with the models. It ends early if its sender leaves."""
        left = SENDER_LEFT.get()
        return self._turns.taking(lambda: not (left and left.is_set()))

    def run(self, text: str, request: Request) -> dict[str, Result]:
        with self.turn():
            posting = split_posting(text)
            if (work := request.most_steps(posting)) > MAX_WORK:
                raise UserError("too_much_work", work=work, limit=MAX_WORK)
            # A prefix can be refused for one posting, which would fail the others too.
            if work > _LIGHT_WORK or len(text) > _LIGHT_CHARACTERS or request.prefix:
                return self._summarizer.run([posting], request)[0]
            return self._together(posting, request)
