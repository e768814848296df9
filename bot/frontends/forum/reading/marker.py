"""The two lines between which an update stands, so that it is never read as orders once it is posted.

They are plain Latin-1 text, which no forum takes for markup or loses to its encoding.
"""

import re

from bot.frontends.forum.reading.content import Content

OPENING = "« Turnpost update »"
CLOSING = "« End of Turnpost update »"
# On its way through a console or an editor, a guillemet may become one of the other signs.
_MARKER = re.compile(
    r"[«?\ufffd½]\s{0,3}(End\sof\s)?Turnpost\supdate(?:\s{0,3}»|\s(?:[?\ufffd]|Â»|┬╗))", re.IGNORECASE
)


def defuse(text: str) -> str:
    """For all that goes between the markers, so that no name or speech can end an update early."""
    return _MARKER.sub(lambda found: f"‹{found[0][1:-1]}›", text)


def without_updates(content: Content) -> Content:
    """An update that lost a marker runs to that end of the post."""
    spans, start, position = [], None, 0
    for found in _MARKER.finditer(content.text):
        if found[1]:
            spans.append((position if start is None else start, found.end()))
            start, position = None, found.end()
        elif start is None:
            start = found.start()
    return content.without(spans if start is None else [*spans, (start, len(content))])
