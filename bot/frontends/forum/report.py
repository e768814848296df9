"""All that one run has to say. It is saved with the moves, until it has been printed."""

from msgspec import Struct, field

from rules.engine import Saved


class PostResult(Saved):
    id: str
    author: str
    commands: list[str]
    ok: bool
    words: str = ""
    remarks: list[str] = field(default_factory=list)  # For a dry run.


class Report(Saved):
    """Its texts are in the forum's markup, and a long update may be split between any two."""

    posts: list[PostResult] = field(default_factory=list)
    story: list[str] = field(default_factory=list)
    seals: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    private: dict[str, list[str]] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    private_files: dict[str, list[str]] = field(default_factory=dict)
    has_opening: bool = False

    def tell(self, name: str, message: str) -> None:
        if message.strip():
            self.private.setdefault(name, []).append(message)

    def tell_once(self, name: str, message: str) -> None:
        if message not in self.private.get(name, ()):
            self.tell(name, message)


class Update(Struct):
    report: Report
    parts: list[str] = field(default_factory=list)  # One, unless the forum would refuse so long a post.
    messages: dict[str, str] = field(default_factory=dict)
    picture: str = ""
    waiting: list[str] = field(default_factory=list)
    over: bool = False
    advice: list[str] = field(default_factory=list)  # For the GM alone.
    has_news: bool = False
    number: int = 0  # With no news and no private message, it has none.
