"""What the tagger keeps in the index, and a paper as it reads it from there."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from papersd.handlers.tags.texts import Text, abstract_of
from papersd.handlers.tags.verdicts import Tagging
from papersd.library.index import Index
from papersd.library.records import Paper
from papersd.library.vocabulary import Vocabulary

MODEL_FILE = "tags.model"


@dataclass(frozen=True)
class State:
    vocabulary: Vocabulary = field(default_factory=Vocabulary)  # as it last could be read
    fault: str | None = None  # why it cannot be read now
    settings: str = ""
    revision: int = 0  # grows with every change, by how much the change can teach
    fitted: int = 0  # the revision of the model file
    taken: int = 0  # the revision whose changes have been marked for writing
    waiting_since: float = 0  # when the oldest change came that no fit has seen


def stored_state(index: Index) -> State:
    return index.tags.get(State) or State()


@dataclass(frozen=True)
class Unsettled:
    """What the last fit leaves to be written."""

    papers: tuple[str, ...] = ()  # whose tags it would change
    proposals: tuple[str, ...] = ()  # that several papers will share, most shared first


@dataclass(frozen=True, slots=True)
class Noted:
    """What `Paper` does not say about a folder."""

    headings: tuple[str, ...] = ()
    keyphrases: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()  # as in guesses.json
    # Until the next write enters them there:
    dropped: tuple[str, ...] = ()  # tags of their own that the owner removed, and would not want guessed
    lost: tuple[str, ...] = ()  # guesses that went with the whole of description.md, and may return

    def tagging(self, paper: Paper) -> Tagging:
        shown = {*paper.tags, *paper.auto_tags, *paper.proposed_tags}
        declined = tuple(sorted({*self.offered, *self.dropped}.difference(shown, self.lost)))
        return Tagging(paper.tags, paper.auto_tags, paper.proposed_tags, declined)

    def text(self, paper: Paper, cited: Iterable[Paper] = ()) -> Text:
        return Text(
            paper.id,
            paper.title,
            abstract_of(paper),
            paper.header.keywords,
            self.headings,
            self.keyphrases,
            paper.tags,
            self.tagging(paper).declined,
            tuple(other.tags for other in cited if other.tags and other.id != paper.id),
        )


@dataclass(frozen=True, slots=True)
class FoundPhrases:
    """The key phrases of a paper that came without any."""

    checksum: int  # of the text in which they were found
    keyphrases: tuple[str, ...]
