"""Times `turnpost forum` on 1,000 posts in each form: python -m tests.load.forum"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.forum_pages import FORMS, Posted, save_thread

POSTS, MOST_SECONDS = 1000, 10
PLAYERS = [f"player{letter}" for letter in "abcdefghijklm"]
PROSE = "I have read the whole day again, and one thing still does not sit right with me. " * 4


def thread(form):
    """A Mafia day of 13, in which two posts of three change a vote, and no wagon fills."""
    posts = [
        Posted("gm", "/game new ruleset:mafia pace:off"),
        *(Posted(name, "/game join") for name in PLAYERS),
    ]
    posts.append(Posted("gm", "/game start"))
    for at in range(POSTS - len(posts)):
        vote = f"Vote: {PLAYERS[(at + 1 + at // 13 % 12) % 13]}"
        bold = f"**{vote}**" if form in ("discourse", "text") else f"[b]{vote}[/b]"
        posts.append(Posted(PLAYERS[at % 13], f"{PROSE}\n{bold if at % 3 else ''}"))
    return posts


def main():
    slowest = 0
    for form in FORMS:
        with tempfile.TemporaryDirectory() as folder:
            pages = save_thread(Path(folder), form, thread(form), per_page=POSTS if form == "text" else 20)
            line = [sys.executable, "-m", "bot", "forum", *pages, "--db", f"{folder}/games.db", "--json"]
            started, used = time.perf_counter(), sum(os.times()[2:4])
            posts = json.loads(subprocess.run(line, capture_output=True, check=True).stdout)["posts"]
            seconds, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - used
        assert len(posts) == POSTS
        assert all(post["ok"] for post in posts)
        orders = sum(bool(post["commands"]) for post in posts)
        print(f"{form}: {POSTS} posts, {orders} with orders, {seconds:.1f} s ({cpu:.1f} s of CPU)")
        slowest = max(slowest, seconds)
    sys.exit(slowest >= MOST_SECONDS)


if __name__ == "__main__":
    main()
