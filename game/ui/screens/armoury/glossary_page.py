"""The glossary, to browse by topic or to search."""

from pygame import Rect

from game.text import glossary
from game.ui.widgets import Ui, cut_left, cut_top, theme


class GlossaryPage:
    def __init__(self) -> None:
        self.topic, self.search = 0, ""

    def entries(self) -> list[glossary.GlossaryEntry]:
        """The selected topic's entries, or the search results with title matches first."""
        topics, sought = list(glossary.topics().values()), self.search.strip().lower()
        if not sought:
            return topics[self.topic]
        found = [entry for topic in topics for entry in topic if sought in f"{entry.title} {entry.text}".lower()]
        return sorted(found, key=lambda entry: sought not in entry.title.lower())

    def draw(self, ui: Ui, body: Rect) -> None:
        side, names, before = ui.panel(cut_left(body, 280, 16), pad=12), list(glossary.topics()), self.entries()
        self.search = ui.field(cut_top(side, theme.ROW, 10), "search", self.search, "Search", limit=40)
        picked, _ = ui.listbox(side, "topics", names, None if self.search else self.topic, row_height=42)
        if picked is not None:
            self.topic, self.search = picked, ""
        entries = self.entries()
        if entries != before:
            ui.scrolled("entries").offset = 0
        room = ui.panel(body, f"Found: {len(entries)}" if self.search else names[self.topic], pad=20)
        with ui.scroll(room, "entries") as inner:
            for entry in entries:
                text = Rect(inner.x + 170, inner.y, inner.w - 180, inner.h)
                ui.label(Rect(inner.x, inner.y, 160, 21), entry.title, 18, theme.GOLD, bold=True, terms=False)
                cut_top(inner, ui.paragraph(text, entry.text), 9)
                ui.line(inner.topleft, inner.topright, theme.RAISED)
                cut_top(inner, 9)
