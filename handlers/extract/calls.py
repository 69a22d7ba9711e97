"""Gets the reply to a prompt: from disk if it was asked before, else from the model or the user's agent."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from papersd.handlers.extract.output import OutputFolder, fingerprint
from papersd.handlers.model import BadReply, Model, count_tokens, read_answer, work_packet
from papersd.library.errors import PapersdError

T = TypeVar("T")

PACKET_TOKENS = 60_000  # of a work packet; a coding agent holds that, and most papers then fit in one


class Waiting(Exception):
    """The run needs a reply, and there is no model to ask."""

    def __init__(self, step: str, key: str, packet: str) -> None:
        super().__init__(step)
        self.step = step
        self.key = key
        self.packet = packet


class UnreadableAnswer(PapersdError):
    """Unlike a model's BadReply this fails no step: the user can mend the file and give it again."""

    exit_status = 1


class Calls:
    def __init__(
        self,
        output: OutputFolder,
        model: Model | None,
        answer: Path | None,
        before_call: Callable[[str], None],
    ) -> None:
        self.unused_answer = answer
        self._output = output
        self._model = model
        self._before_call = before_call

    def room(self, prompt: str, reply_type: type[Any]) -> int:
        """The tokens that may still be added to the prompt."""
        return self._model.room(prompt, reply_type) if self._model else PACKET_TOKENS - count_tokens(prompt)

    def longest_part(self) -> int:
        """A reply quotes up to about a third of what it reads, and must fit too."""
        return 3 * self._model.reply_tokens if self._model else PACKET_TOKENS

    def ask(self, step: str, prompt: str, reply_type: type[T], fresh_start: int = 0) -> T:
        """Raises Waiting, ModelUnavailable, or BadReply where this step cannot be done."""
        key = fingerprint(step, prompt, fresh_start)
        if (kept := self._output.recall(f"replies/{key}", reply_type)) is not None:
            return kept
        self._before_call(step)
        if self._model:
            if (room := self._model.room(prompt, reply_type)) < 0:
                raise BadReply(
                    f"{step} needs {-room:,} more tokens than the context holds. Raise context_tokens "
                    "in [model], or use fewer sources or a narrower axis."
                )
            reply = self._model.ask(prompt, reply_type, about=step).value
        elif self.unused_answer:
            reply = self._take_answer(self.unused_answer, step, key, reply_type)
        else:
            raise Waiting(step, key, work_packet(prompt, reply_type))
        self._output.keep(f"replies/{key}", reply)
        return reply

    def _take_answer(self, answer: Path, step: str, key: str, reply_type: type[T]) -> T:
        if self._output.ledger.shown != key:
            raise PapersdError(
                f"The next step is to {step}, and its packet has not been printed, so this answer is to "
                "another. Nothing was taken. Run --prompt, and answer that."
            )
        try:
            reply = read_answer(answer, reply_type)
        except BadReply as error:
            raise UnreadableAnswer(str(error)) from error
        self.unused_answer = None
        return reply
