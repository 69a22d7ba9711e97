"""The one place that talks to a language model, and the work packets that stand in for one.

    model = open_model(workspace)                       None where the config names no model
    answer = model.ask(prompt, Reply, check=faults_of)  validated, with the faults sent back

With no model, print `work_packet(prompt, Reply)` and take the reply with `read_answer(path, Reply)`.
`Reply` is a dataclass, or `str` for free text.
"""

from papersd.handlers.model.asking import Answer, Model, open_model
from papersd.handlers.model.errors import BadReply, ModelUnavailable
from papersd.handlers.model.replies import parse_reply, read_answer, work_packet
from papersd.handlers.model.tokens import chunks, count_tokens

__all__ = [
    "Answer",
    "BadReply",
    "Model",
    "ModelUnavailable",
    "chunks",
    "count_tokens",
    "open_model",
    "parse_reply",
    "read_answer",
    "work_packet",
]
