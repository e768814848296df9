"""What a command answers."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Self

from bot.documents.blocks import Block, Document, paragraphs
from bot.documents.controls import Form
from bot.referee import faults
from rules.engine import Refusal, Roll, text


@dataclass
class Reply:
    document: Document = field(default_factory=Document)
    _: KW_ONLY
    ok: bool = True
    public: bool = False
    form: Form | None = None
    in_place: bool = False  # It takes the place of the private panel that was tapped.
    rolls: list[Roll] = field(default_factory=list)  # Public ones that belong to no game.
    extras: dict[str, object] = field(default_factory=dict)  # For programs that read the answer.

    def adding(self, *blocks: Block) -> Self:
        self.document.blocks = [*self.document.blocks, *blocks]
        return self


def refused(refusal: Refusal) -> Reply:
    return Reply(Document(paragraphs(str(refusal).split("\n"))), ok=False)


def could_not_show(error: BaseException, *, saved: bool) -> Document:
    """In place of an answer that failed after its command was done."""
    done = "That was saved, but showing it" if saved else "Showing that"
    reference = faults.record(error, "an answer")
    return Document(paragraphs([text("{} failed (reference `{}`). Try `/turn`.", done, reference)]))
