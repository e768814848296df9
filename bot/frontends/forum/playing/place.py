"""Whether the pages are of the game's own thread, and where in it reading goes on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.frontends.forum.playing import thread
from bot.frontends.forum.playing.thread import LineUp, SavedPage
from bot.frontends.forum.reading.orders.post import read_post
from bot.store.forum import ForumLedger, Position, Progress
from bot.store.loaded_game import LoadedGame
from rules.engine import Refusal


@dataclass
class Place:
    line_up: LineUp
    counted: dict[str, str]
    started_late: bool


async def find_place(
    ledger: ForumLedger, progress: Progress, pages: Sequence[SavedPage], game: LoadedGame | None
) -> Place:
    _choose_thread(progress, pages, is_running=bool(game and not game.over))
    counted = await ledger.counted(progress.thread)
    of_forum = thread.forum_pages(pages)
    unseen = [post for each in of_forum for post in each.page.posts if post.id not in counted]
    if not game and any(int(post.id) < progress.position.post for post in unseen):
        # Nothing has come of the later posts, and these may open the game that they belong to.
        await ledger.start_again(progress.thread)
        progress.position, counted = Position(), {}
    is_late = not progress.position.post and thread.starts_late(pages)
    lines = [line for post in unseen for line in read_post(post).commands] if is_late else []
    # Commands with no game before them show that it was opened on a page that is missing.
    opens_game = any(re.match(r"(?i)/game\s+new\b", line) for line in lines)
    anywhere = is_late and (opens_game or not lines or bool(game and not game.over))
    found = thread.line_up(pages, counted, progress.position, anywhere=anywhere)
    return Place(found, counted, anywhere)


def _choose_thread(progress: Progress, pages: Sequence[SavedPage], *, is_running: bool) -> None:
    """A page that shows no thread number passes for any thread of its forum."""
    of_forum = thread.forum_pages(pages)
    given = {each.thread for each in of_forum if each.page.thread}
    if len(given) > 1 or len({each.page.dialect for each in of_forum}) > 1:
        raise Refusal("Those pages are of different threads. Give one thread's, each with its own --channel.")
    if not of_forum:
        return
    name = given.pop() if given else of_forum[0].thread
    if not progress.threads:
        progress.threads.append(name)
    own = progress.threads[progress.thread]
    if name.startswith(own) and (name == own or own.endswith(" ")):
        progress.threads[progress.thread] = name
    elif not (name.endswith(" ") and own.startswith(name)):
        if is_running:
            raise Refusal(
                f"That is a page of another thread ({name.strip()}) than this game's ({own.strip()}), so "
                "nothing was read. A second game needs its own --channel."
            )
        progress.threads += [] if name in progress.threads else [name]
        progress.thread, progress.position, progress.authors = progress.threads.index(name), Position(), {}
