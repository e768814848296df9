"""Numbers in saved state that carry their own range. `/gm set` refuses any other, and names the range.

A range is checked whenever a state is loaded or copied. So play must never leave it, even between two
steps, in a concealed copy, or going on from the furthest value that a GM may set; and a released range
may widen, but never narrow. A limit that play could pass belongs in `Ruleset.problems`.
For another range, write `Annotated[int, msgspec.Meta(ge=1, le=6)]`.
"""

from typing import Annotated

from msgspec import Meta

__all__ = ["Count", "Positive"]

Count = Annotated[int, Meta(ge=0)]  # 0 or more.
Positive = Annotated[int, Meta(ge=1)]  # 1 or more.
