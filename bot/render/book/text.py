"""Writes blocks as HTML. Whatever is not a form's own text is escaped."""

from markupsafe import Markup

from bot.documents.blocks import Paragraph, People, Quote, Spoiler, TextBlock
from bot.documents.inline import Inline, Link
from bot.render import forms
from bot.render.dialects import HTML
from bot.render.markup import Writer


class HtmlWriter(Writer):
    def __init__(self, people: People) -> None:
        super().__init__(HTML, people)

    def atom(self, atom: forms.Atom) -> str:
        if not isinstance(atom, Link):
            return super().atom(atom)
        url = HTML.escape(atom.url)
        is_web = atom.url.startswith(("https://", "http://"))
        return f'<a href="{url}" rel="noopener noreferrer nofollow">{url}</a>' if is_web else url

    def phrase(self, piece: Inline) -> Markup:
        return Markup(self.inline(piece))

    def block(self, block: TextBlock) -> Markup:
        match block:
            case Paragraph():
                written = f"<p>{line}</p>" if (line := self.inline(block.text)).strip() else ""
            case Quote():
                stanzas = "\n".join(map(self.inline, block.lines)).split("\n\n")
                written = "</p><p>".join(stanzas).replace("\n", "<br>").join(HTML.quote)
            case Spoiler():
                written = "".join(self.block(Paragraph(line)) for line in (block.title or "", *block.lines))
            case _:
                [written] = self.lines(block)
        return Markup(written)
