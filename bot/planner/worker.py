"""The planner's process. It answers each line of its input with one line, and ends when its input does.

It imports only the rulesets that it is asked about, to stay small.
"""

import os
import sys
import traceback
from functools import lru_cache
from typing import Any

import msgspec

from bot.plugins import sources
from rules.engine import AnyRuleset, Game, SeatId, codec
from rules.engine.model.game import Presets
from rules.engine.planning.advice import Suggestion, Wanted, advise

NICENESS = 5


class Request(msgspec.Struct):
    """It holds one seat's view, so the process never learns a secret."""

    module: str
    seat: SeatId
    position: msgspec.Raw
    presets: Presets
    gm_seats: list[SeatId]
    seed: str
    wanted: Wanted
    pack: str = ""  # The table's own content, as JSON.


class Response(msgspec.Struct):
    suggestions: list[Suggestion] = msgspec.field(default_factory=list)
    fault: str = ""


@lru_cache(maxsize=4)
def _content(ruleset: AnyRuleset, pack: str) -> Any:
    return msgspec.json.decode(pack, type=ruleset.content_type) if pack else ruleset.builtin_content()


def respond(line: bytes) -> bytes:
    try:
        request = msgspec.json.decode(line, type=Request)
        ruleset = sources.load(request.module)
        position, content = codec.decode(ruleset, bytes(request.position)), _content(ruleset, request.pack)
        seen = Game(ruleset, position, content, request.presets, request.gm_seats)
        found = advise(seen, request.seat, request.seed, ruleset.planning_steps, request.wanted)
        return msgspec.json.encode(Response(found), enc_hook=codec.inline_text)
    except (Exception, SystemExit) as error:
        # No message, which might hold a player's words or cards.
        where = "".join(traceback.format_tb(error.__traceback__))
        return msgspec.json.encode(Response(fault=f"{type(error).__name__} in the planner:\n{where}"))


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    answers, sys.stdout = (
        sys.stdout.buffer,
        sys.stderr,
    )  # A ruleset's stray print must not pass for an answer.
    for line in sys.stdin.buffer:
        try:
            answers.write(respond(line) + b"\n")
            answers.flush()
        except BrokenPipeError:
            os._exit(0)  # The bot is gone, and a normal exit would try to flush again.


if __name__ == "__main__":
    main()
