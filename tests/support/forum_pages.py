"""Shows posts as each forum would. They are written in BBCode; Discourse and the text form take markdown too."""

import html
import json
import re
import zlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from markdown_it import MarkdownIt

FORMS = ("xenforo", "vbulletin", "phpbb", "discourse", "text")
THREAD, TITLE = 77, "The Lower Halls"


@dataclass(frozen=True)
class Posted:
    author: str
    text: str
    time: datetime | None = None  # Left out: a minute after the post before, from the start of 25 June 2026.
    id: int = 0  # Left out: 1000 and its place.
    account: int = 0  # Left out: from the name.
    edited: bool = False


def save_thread(folder, form, posts, *, per_page=20, **options):
    """Writes each page of the thread, and gives their paths."""
    suffix = {"discourse": "json", "text": "txt"}.get(form, "html")
    paths = [folder / f"page-{at + 1}.{suffix}" for at in range(-(-len(posts) // per_page))]
    for number, path in enumerate(paths, 1):
        path.write_text(page(form, posts, number, per_page=per_page, **options), encoding="utf-8")
    return paths


def page(form, posts, number=1, *, per_page=20, thread=THREAD, saved=None):
    """One page of the thread whose posts are `posts`. XenForo and vBulletin show when it was `saved`."""
    every = [_filled(post, place) for place, post in enumerate(posts, 1)]
    start = (number - 1) * per_page
    shown = list(enumerate(every, 1))[start : start + per_page]
    return _PAGES[form](_View(shown, every, number, -(-len(every) // per_page), thread, saved))


@dataclass
class _View:
    shown: list[tuple[int, Posted]]
    every: list[Posted]
    number: int
    pages: int
    thread: int
    saved: datetime | None


def _filled(post, place):
    return replace(
        post,
        time=(post.time or datetime(2026, 6, 25, tzinfo=UTC) + timedelta(minutes=place)).astimezone(UTC),
        id=post.id or 1000 + place,
        account=post.account or zlib.crc32(post.author.encode()) % 100_000 + 1,
    )


# In each, {} stands for the tag's option and | for its contents.
_COMMON = {"b": "<b>|</b>", "i": "<i>|</i>", "u": "<u>|</u>", "url": '<a href="{}">|</a>'}
_COMMON |= dict.fromkeys(("size", "color", "center"), "<span>|</span>")
_TAGS = {
    "xenforo": _COMMON
    | {
        "s": '<span style="text-decoration: line-through">|</span>',
        "quote": '<blockquote class="bbCodeBlock bbCodeBlock--quote"><div class="bbCodeBlock-title">{} said:</div>'
        '<div class="bbCodeBlock-content">|</div><div><a>Click to expand...</a></div></blockquote>',
        "spoiler": '<div class="bbCodeSpoiler"><button class="bbCodeSpoiler-button">Spoiler: {}</button>'
        '<div class="bbCodeSpoiler-content"><div class="bbCodeBlock bbCodeBlock--spoiler">|</div></div></div>',
        "ispoiler": '<span class="bbCodeInlineSpoiler">|</span>',
        "code": '<div class="bbCodeBlock bbCodeBlock--code"><div class="bbCodeBlock-title">Code:</div>'
        '<pre class="bbCodeCode"><code>|</code></pre></div>',
        "icode": '<code class="bbCodeInline">|</code>',
        "user": '<a href="/members/{}/" class="username" data-user-id="{}">|</a>',
    },
    # As installed, these two have no [s] or [spoiler], and show them as typed.
    "vbulletin": _COMMON
    | {
        "quote": '<div class="bbcode_container"><div class="bbcode_quote"><div class="bbcode_postedby">'
        'Originally Posted by <strong>{}</strong></div><div class="message">|</div></div></div>',
        "code": '<div class="bbcode_container"><div>Code:</div><pre class="bbcode_code">|</pre></div>',
    },
    "phpbb": _COMMON
    | {
        "b": '<strong class="text-strong">|</strong>',
        "i": '<span style="font-style: italic">|</span>',
        "quote": "<blockquote><div><cite>{} wrote:</cite>|</div></blockquote>",
        "code": '<div class="codebox"><p>Code: <a href="#">Select all</a></p><pre><code>|</code></pre></div>',
    },
    "discourse": {name: f'<span class="bbcode-{name}">|</span>' for name in "bius"}
    | {
        "quote": '<aside class="quote"><div class="title">{}:</div><blockquote>|</blockquote></aside>',
        "details": "<details><summary>{}</summary>|</details>",
        "spoiler": '<span class="spoiler">|</span>',
        "code": "<pre><code>|</code></pre>",
    },
}
_SMILEYS = {
    ":D": ("biggrin", "Big Grin"),
    ":p": ("tongue", "Stick Out Tongue"),
    ":o": ("redface", "Embarrassment"),
}
_SMILEY = {
    "xenforo": '<img src="data:image/gif;base64,R0" class="smilie smilie--sprite" alt="{0}" data-shortname="{0}" />',
    "vbulletin": '<img src="images/smilies/{1}.png" border="0" alt="" title="{2}" class="inlineimg" />',
    "phpbb": '<img class="smilies" src="./images/smilies/icon_{1}.gif" alt="{0}" title="{2}">',
}
_INNERMOST = r"(?is)\[({0})(?:=([^\]]*))?\]((?:(?!\[(?:{0})[=\]]).)*?)\[/\1\]"


def _body(form, text):
    if form == "discourse":
        markdown = MarkdownIt("commonmark", {"breaks": True, "typographer": True, "html": False})
        shown = markdown.enable(["smartquotes", "strikethrough", "table"]).render(text)
        shown = re.sub(r"(?:<p>)?(\[/?(?:quote|details|code)\b[^\]]*\])(?:</p>)?", r"\1", shown)
    else:
        shown = html.escape(text, quote=False).replace("\n", "<br />\n").replace("  ", " &nbsp;")
        shown = re.sub(":[Dpo]", lambda code: _SMILEY[form].format(code[0], *_SMILEYS[code[0]]), shown)

    def as_html(tag):
        before, after = _TAGS[form][tag[1].lower()].split("|")
        return before.replace("{}", (tag[2] or "").replace('"', "")) + tag[3] + after

    changes = 1
    while changes:
        shown, changes = re.subn(_INNERMOST.format("|".join(_TAGS[form])), as_html, shown)
    return shown


_SIGNATURE = "<b>Vote: Nobody</b><br />/game end"


def _xenforo(view):
    posts = "".join(
        f'<article class="message message--post js-post" data-author="{html.escape(post.author)}" '
        f'data-content="post-{post.id}" id="js-post-{post.id}"><h4 class="message-name">'
        f'<a class="username" data-user-id="{post.account}">{html.escape(post.author)}</a></h4>'
        f'<header class="message-attribution"><time class="u-dt" datetime="{post.time:%Y-%m-%dT%H:%M:%S%z}">Today'
        f'</time><ul class="message-attribution-opposite"><li><a href="#"> #{place:,} </a></li></ul></header>'
        f'<article class="message-body"><div class="bbWrapper">{_body("xenforo", post.text)}</div></article>'
        + '<div class="message-lastEdit">Last edited: <time datetime="2030-01-01T00:00:00+0000"></time></div>'
        * post.edited
        + f'<aside class="message-signature"><div class="bbWrapper">{_SIGNATURE}</div></aside></article>\n'
        for place, post in view.shown
    )
    links = "".join(
        f'<li class="pageNav-page {"pageNav-page--current" * (each == view.number)}"><a>{each}</a></li>'
        for each in sorted({1, view.number, view.pages})
    )
    token = f' data-csrf="{view.saved.timestamp():.0f},5f"' if view.saved else ""
    return (
        f'<!DOCTYPE html>\n<html id="XF" data-template="thread_view" data-content-key="thread-{view.thread}"{token}>'
        f'<head><meta charset="utf-8" /></head><body><h1 class="p-title-value">{TITLE}</h1>\n'
        + f'<ul class="pageNav-main">{links}</ul>\n' * (view.pages > 1)
        + f"{posts}</body></html>\n"
    )


def _vbulletin(view):
    posts = "".join(
        f'<li class="postbitlegacy postbitim postcontainer" id="post_{post.id}"><span class="postdate old">'
        f'<span class="date">{post.time:%Y-%m-%d},&nbsp;<span class="time">{post.time:%I:%M %p}</span></span></span>'
        f'<a class="postcounter">#{place}</a><a id="postcount{post.id}" name="{place}"></a>'
        f'<div class="username_container"><a class="username" href="member.php?{post.account}-x">'
        f'<strong>{html.escape(post.author)}</strong></a></div><div id="post_message_{post.id}">'
        f'<blockquote class="postcontent restore">\n{_body("vbulletin", post.text)}\n</blockquote></div>'
        + '<blockquote class="postcontent lastedited">Last edited by someone</blockquote>' * post.edited
        + f'<blockquote class="signature restore">{_SIGNATURE}</blockquote></li>\n'
        for place, post in view.shown
    )
    clock = f" The time now is {view.saved.astimezone(UTC):%I:%M %p}." if view.saved else ""
    return (
        '<!DOCTYPE html>\n<html id="vbulletin_html"><head><meta charset="utf-8" /></head><body>'
        f'<span class="threadtitle"><a href="showthread.php?{view.thread}-x">{TITLE}</a></span>\n'
        + f'<form class="pagination"><a class="popupctrl">Page {view.number} of {view.pages}</a></form>'
        * (view.pages > 1)
        + f'<ol id="posts">{posts}</ol><div id="footer_time">All times are GMT.{clock}</div></body></html>\n'
    )


def _phpbb(view):
    posts = "".join(
        f'<div id="p{post.id}" class="post has-profile"><div class="postbody"><p class="author">by <strong>'
        f'<a href="./memberlist.php?mode=viewprofile&amp;u={post.account}" class="username">'
        f"{html.escape(post.author)}</a></strong> &raquo; {post.time:%a %b %d, %Y %I:%M %p}</p>"
        f'<div class="content">{_body("phpbb", post.text)}</div>'
        + '<div class="notice">Last edited by someone, edited 1 time in total.</div>' * post.edited
        + f'<div class="signature">{_SIGNATURE}</div></div></div>\n'
        for _, post in view.shown
    )
    start = f"&amp;start={view.shown[0][0] - 1}" * (view.number > 1)
    return (
        '<!DOCTYPE html>\n<html><head><meta charset="utf-8" /></head><body id="phpbb"><div id="page-body">'
        f'<h2 class="topic-title"><a href="./viewtopic.php?t={view.thread}{start}">{TITLE}</a></h2>'
        f'<div class="pagination">{len(view.every)} posts &bull; Page <strong>{view.number}</strong> of '
        f'<strong>{view.pages}</strong></div>\n{posts}</div><ul id="nav-footer"><li>All times are '
        '<span title="UTC">UTC</span></li></ul></body></html>\n'
    )


def _discourse(view):
    posts = [
        {
            "id": post.id,
            "username": post.author,
            "user_id": post.account,
            "created_at": f"{post.time:%Y-%m-%dT%H:%M:%S}.000Z",
            "cooked": _body("discourse", post.text),
            "post_number": place,
            "post_type": 1,
            "version": 1 + post.edited,
        }
        for place, post in view.shown
    ]
    stream = {"posts": posts, "stream": [post.id for post in view.every]}
    return json.dumps({"post_stream": stream, "id": view.thread, "title": TITLE})


def _text(view):
    return f"Thread: {TITLE}\n" + "".join(
        f"\nPost by: {post.author}\nId: {post.id}\nTime: {post.time:%Y-%m-%d %H:%M:%S} UTC\n{post.text}\n"
        for _, post in view.shown
    )


_PAGES = dict(zip(FORMS, (_xenforo, _vbulletin, _phpbb, _discourse, _text), strict=True))
