"""What every kind of page is held to."""

from rules.engine import Refusal

MOST_BYTES = 20_000_000
MOST_MARKS = 1_000_000  # Each takes a step of its own to read, where plain words take next to none.
MOST_POSTS = 10_000
NOT_KNOWN = (
    "Turnpost does not know this kind of page. It reads a thread of XenForo 2, vBulletin 4 or phpBB 3, and a "
    "Discourse topic's JSON. For any other, use the text form: a text file with a line such as "
    "“Post by: ann” above each post."
)


def need_few_marks(text: str) -> None:
    if sum(map(text.count, "\n*~`|[\u200b")) > MOST_MARKS:
        raise Refusal(
            f"It has over {MOST_MARKS:,} lines and marks of style. Give its posts in several files."
        )


def need_few_posts(count: int) -> None:
    if count > MOST_POSTS:
        raise Refusal(f"It has over {MOST_POSTS:,} posts. Give them in several files.")
