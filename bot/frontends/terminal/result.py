"""All that one line at the local table caused."""

from dataclasses import dataclass, field

from bot.commands.framework.reply import Reply
from bot.documents.blocks import Document
from rules.engine import Roll


@dataclass
class Result:
    reply: Reply = field(default_factory=Reply)
    public: list[Document] = field(default_factory=list)
    edited: list[Document] = field(default_factory=list)
    private: dict[str, list[Document]] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    over: bool = False

    def tell(self, name: str, document: Document) -> None:
        self.private.setdefault(name, []).append(document)
