"""Works the dashboard without a browser, through the calls that a tab makes."""

import html
import re

from bayesss.dashboard.document.document import Document, read_document, write_document
from bayesss.dashboard.render.views import draw_later, draw_view
from bayesss.dashboard.runtime.calls import Call, edit
from bayesss.present.screens import Work


class Page:
    """`reply` is the server's answer to the last action."""

    def __init__(self, screen, work):
        self.screen, self.reply = screen, {"work": write_document(Document(work))}
        self.act()

    def act(self, *actions):
        self.reply = edit(Call(self.screen, work=self.reply["work"], actions=actions), print)
        return self

    def enter(self, typed):
        """Enter texts by their paths, one after the other."""
        for path, text in typed.items():
            self.act({"do": "enter", "path": path, "text": str(text)})
        return self

    @property
    def work(self):
        return read_document(self.reply["work"]).work

    def drawings(self):
        document = read_document(self.reply["work"])
        view = draw_view(document, self.screen)
        return [view, *(draw_later(document, self.screen).values() if view.get("later") else ())]

    @property
    def main(self):
        return " ".join(drawing["html"] for drawing in self.drawings())

    @property
    def headline(self):
        return re.search("<h1>(.*?)</h1>", self.main)[1]

    @property
    def alerts(self):
        """The sidebar's messages."""
        found = re.findall(r'role="alert">([^<]+)', self.reply["sidebar"])
        return [html.unescape(text) for text in found]


def open_page(screen, plan):
    return Page(screen, Work(plan))


def sliders(page):
    """The text in each box of the sidebar, by its accessible name."""
    boxes = re.findall(r'type="text".*? value="(.*?)" aria-label="(.*?)"', page.reply["sidebar"])
    return {html.unescape(name): html.unescape(text) for text, name in boxes}
