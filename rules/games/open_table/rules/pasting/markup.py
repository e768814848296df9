"""Takes markdown, BBCode and HTML off a paste, and keeps what they said about its shape."""

import html
import re
from dataclasses import dataclass

from rules.games.open_table.rules.sheet import fields
from rules.games.open_table.rules.sheet.action_spans import NEXT_FIELD
from rules.kit import typed

_REWRITES = [
    (re.compile(form, re.IGNORECASE | re.MULTILINE), plain)
    for form, plain in (
        (
            r"^ *► ?Show Spoiler|\[/?(?:spoiler|sblock|ooc|hide|fieldset|table|hr)(?:[= ][^\[\]\n]{0,200})?\]"
            r"|</?(?:table|thead|tbody|ul|ol|hr|span|small)\b[^<>\n]{0,200}>|^ *\{\{[\w,]*$|^ *\}\} *$",
            "",
        ),
        (r"\s{0,40}[\[<]/t[dh][\]>]\s{0,40}", " |"),
        (r"[\[<]t[dh](?:[= ][^\[\]<>\n]{0,200})?[\]>]\s{0,40}", " "),
        (r"[\[<]tr(?:[= ][^\[\]<>\n]{0,200})?[\]>]\s{0,40}", "\n|"),
        (r"[\[<]/tr[\]>]|<br ?/?>|\[br\]|</?(?:p|div|h[1-6])\b[^<>\n]{0,200}>|</li>", "\n"),
        (r"\[\*\] ?|<li>", "\n- "),
        # People strike out the old value and write the new one beside it.
        (r"~~[^~\n]{1,200}~~ ?|\[s\][^\[\n]{1,200}\[/s\] ?", ""),
        (r"\[/?b\]|</?(?:b|strong)>|(?<!\w)__(?=[^\W_])|(?<=[^\s_])__(?!\w)|'''", "**"),
        (r"(?<=[* ]):{2,3} ?", " "),
        (r"[│║┃]", "|"),
        (r"(?<=[^\\])\\$", ""),  # Markdown's line break.
        (r"^={2,6} ?([^=\n]{1,80}?) ?={2,6}$", r"## \1"),
        # A wiki's bullet has no space, and a star after a figure marks proficiency.
        (r"^\*(?=[^\W0-9][^*\n]{0,200}(?:(?<=[0-9])\*)?$)", "- "),
        (r"^([^*\n]{1,60}[-+][0-9]{1,2})\*$", r"\1"),
        (r"^[-+=_*~:|\s\u2500-\u257f]+?$", ""),
    )
]
_QUOTED = re.compile(r"^(?: *>)+")
_HEADING = re.compile(r"#{1,6} |\*\*[^*]+\*\*$")
_BULLET = re.compile(r"(?:[-*+–—·] |[•◦▪‣▶►] ?) *(?=\S)")
_BOLD = re.compile(rf"(?<!\*)[*_]?\*\*_?([^\s*][^*|\t]{{0,{fields.LONGEST_NAME}}}?)_?\*\*[*_]?( ?[:：])? *")
_ICON = re.compile(
    r"[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]{1,12} ?(?=[^\W0-9][^:]{0,30}[0-9][^:]*$)"
)


@dataclass
class Line:
    text: str
    is_bullet: bool = False
    is_heading: bool = False
    has_bold_name: bool = False
    is_one_field: bool = False


def lines_of(pasted: str) -> list[Line]:
    text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), pasted.replace(NEXT_FIELD, " "))
    text = re.sub(r"[^\S\x00-\x7f\x85\u2028\u2029]|[\ufeff\u200b]", lambda odd: typed.normalise(odd[0]), text)
    text = "\n".join(_QUOTED.sub("", line).rstrip() for line in text.splitlines() if line.strip())
    for form, plain in _REWRITES:
        text = form.sub(plain, text)
    return [line for line in map(_line, text.splitlines()) if typed.tidy(line.text)]


def _line(text: str) -> Line:
    text = text.lstrip(" ").rstrip()
    bullet = _BULLET.match(text.lstrip())
    text = text.lstrip()[bullet.end() :] if bullet else text
    is_heading = bool(_HEADING.match(text))
    is_row = text.startswith("|") or ("\t" in text.strip() and "**" not in text.split("\t")[-1][:2])
    named = text if is_row else _BOLD.sub(_as_name, text)
    named = re.sub(rf"({NEXT_FIELD}[^:]*: )[-–—] (?![0-5]$)", r"\1", named)  # **Class** - Bard
    plain = typed.without_markdown(named).replace("**", "")
    return Line(plain.lstrip(f" {NEXT_FIELD}"), bool(bullet), is_heading, named.startswith(NEXT_FIELD))


def _as_name(bold: re.Match[str]) -> str:
    """Bold words are a name if a value follows them, and they open a line or follow another field."""
    name, before = bold[1].strip(), bold.string[: bold.start()].rstrip()
    after = typed.normalise(bold.string[bold.end() :]).lstrip()
    has_colon = bool(bold[2]) or name.endswith((":", "："))
    has_figure = bool(re.match(r"[-+]?[0-9]", after))
    opens = not re.search(r"\w", before) or before.endswith((";", "|", "·", "•"))
    follows = not before.endswith(":") and (has_colon or has_figure or before.endswith(","))
    is_name = re.search(r"[^\W0-9_]", name[:3]) and not re.search(r"[:：].| [-+−–]?[0-9]+(?:/[0-9]+)?$", name)
    if has_colon and (opens or follows):
        return f"{NEXT_FIELD}{name.rstrip(':： ')}: "
    is_name = is_name and not re.fullmatch("- [0-5]", after)  # A dash, or a sign?
    if is_name and after[:1] not in ("", "|", ",", ";") and (opens or follows) and not _is_header(after):
        return f"{NEXT_FIELD}{name.rstrip('.')}: "
    return bold[0]


def _is_header(rest: str) -> bool:
    return bool(re.match(r"\*\*[^\W0-9]{3}\*\*", rest))


def without_icon(name: str) -> str:
    found = _ICON.match(name)
    return name[found.end() :] if found else name
