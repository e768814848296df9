"""Puts the bot's and the games' own sentences into a forum's terms, where nothing is tapped or pinned."""

import re
from functools import lru_cache

_TURN = r"`?/turn`?"
# The first that fits a stretch of text wins. None may add or drop a {}.
_TERMS = (
    (
        rf"Everyone: open {_TURN}, give any order, and tap \*\*Ready\*\*\.",
        "Night orders go by private message.",
    ),
    (r"Everyone taps Ready\.", "Everyone sends the GM their orders by private message."),
    (
        r"Everyone taps \*\*Join\*\*, then you tap \*\*Start\*\*",
        "Everyone posts `/game join`, then you post `/game start`",
    ),
    (
        r"Teams and the dead get private threads, [^.]*",
        "Teams and the dead talk with `/mafia team`, through the GM",
    ),
    (r"may talk here by", "may talk with `/mafia team` by"),
    (r"Say what you like here,", "Say what you like with `/mafia team`,"),
    (r"Tap \*\*Ready\*\*", "Send `/mafia ready`"),
    (r"Tap \*\*Use ability\*\*", "Send `/mafia act NAME`"),
    (r"\*\*Team chat\*\* reaches", "`/mafia team` reaches"),
    (r"tap \*\*Done\*\*", "post `/done`"),
    (r"tap \*\*End conflict\*\*", "post `/anima conflict end`"),
    (r"To write your part, tap \*\*Add words\*\* first\.", "The rest of your post is your part."),
    (r"makes that attack one tap", "makes that attack one order"),
    (r"\(arm under Standing orders\)", "(arm with /orders)"),
    (rf"Yours is in {_TURN}", "Yours comes by private message"),
    (rf"Any player's {_TURN} resumes", "Any player's order resumes"),
    (rf"{_TURN} takes it back", "Their next order takes it back"),
    (rf"{_TURN} says why", "A private message says why"),
    (rf"{_TURN}, or ", ""),
    (rf", or {_TURN}", ""),
    (rf"the numbered buttons in {_TURN}", "the `/anima hero` commands"),
    (rf"{_TURN} can rebuild", "`/anima hero` can rebuild"),
    (rf"{_TURN} lets you shift", "/scoobies bond shift can move"),
    (rf"Play goes on within minutes, and {_TURN} shows when", "Post again once that turn has ended"),
    (rf"To change an answer, pick it in {_TURN}", "Ask the GM to change an answer"),
    (
        rf"{_TURN} opens your private panel\. A whole turn can be played there by taps\.",
        "Put orders in bold, or on a line that starts with /. `/help` and other look-ups are answered privately.",
    ),
    (r" \*\*Apps > Add to the story\*\* on your message keeps it in recaps\.", ""),
    (r"`/portrait` gives you a picture\.", "Secret orders go to the GM by private message."),
    (r"🖼️ `/portrait` gives you a face\.", ""),
    (r" and sets reminders", ""),
    (rf": {_TURN} explains each", ""),
    (rf"(?:(?<=[.!?]) |^(?:📜 )?){_TURN}[^.{{}}]*\.", ""),
    (r"Use another channel or thread", "Use another thread"),
    (r"\b([Tt]his|[Tt]hat|game's(?: own)?|in the) channel\b(?! divinity)", r"\1 thread"),
    (r" more in Details", " more in /recap"),
    (r"\bDetails has\b", "/recap has"),
    (r"waits for the GM's tap", "waits for the GM"),
    (r"Each answers with a tap", "Each answers with /choose"),
    (r"has its own thread, NPCs", "has its own NPCs"),
    (r"Give commands in a scene's thread\. With no thread, a GM", "A GM"),
    (r"Give the command in its thread, pick it", "Pick it"),
    (r" Server moderators can read its thread\.|, and a server's moderators can open any private thread", ""),
    (r"Server moderators who may manage threads can read a private thread, even if they play\.", ""),
    (r"The move menu shows the risks, and via", "The option via"),
    (rf"Something waits for you in {_TURN}", "A private message waits for you"),
    (rf" Try {_TURN}\.", ""),
    (r"as Discord drops line breaks from an option", "as a command's line holds no line break"),
    (r", as in Discord", ""),
    (r"The private scene has no thread, so its posts", "The private scene's posts"),
    (r"has no thread, so it runs here", "runs here"),
    (r"commands here as usual", "commands by private message"),
)
_COMPILED = [(re.compile(pattern), forum) for pattern, forum in _TERMS]
_ANY = re.compile(
    r"/turn|[Tt]ap|channel|Details|menu|Discord|thread|Team chat|Standing|portrait|reminders| here"
)


@lru_cache(maxsize=4096)
def for_a_forum(own: str) -> str:
    if not _ANY.search(own):
        return own
    for pattern, forum in _COMPILED:
        own = pattern.sub(forum, own)
    return own
