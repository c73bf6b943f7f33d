"""A browser's localStorage and its tabs, for instruments in Python. It does as keeper.js does."""

import json

from battleship.widgets.parts.keeper import Keeper


def keeper_of(instrument):
    [keeper] = [part for part in instrument._footer.children if isinstance(part, Keeper)]
    return keeper


class Storage(dict):
    """`storage.show(Advisor())` is a page load, or a second tab if the first is still used."""

    trouble = ""
    latest = None  # the kin and the key of the last write

    def __init__(self, *items):
        super().__init__(*items)
        self._tabs = {}

    def show(self, instrument, link=None, typed=None):
        """Give an instrument its view, after any link, with any texts that Python never heard."""
        if link:
            instrument.open_link(link)
        tab = self._tabs[id(instrument)] = _Tab(self, keeper_of(instrument))
        tab.read()
        tab.replies[0]["typed"] = typed
        if tab.keeper.kin and self.latest and self.latest[0] == tab.keeper.kin:
            tab.replies[0]["kin"] = json.loads(self[self.latest[1]])["now"]
        tab.deliver()
        return instrument

    def catch_up(self, instrument):
        """Its tab comes into sight. Until then, it has not heard of other tabs' writes."""
        self._tabs[id(instrument)].read()
        self.deliver(instrument)

    def deliver(self, instrument):
        """Let an instrument hear how its writes fared."""
        self._tabs[id(instrument)].deliver()


class _Tab:
    def __init__(self, storage, keeper):
        self.storage, self.keeper = storage, keeper
        self.known, self.reading, self.replies = ..., 0, []
        keeper.send = self.write

    def read(self):
        if self.storage.trouble == "off":
            self.replies.append({"trouble": "off"})
        elif (text := self.storage.get(self.keeper.key)) != self.known:
            appearing, self.known, self.reading = self.known is ..., text, self.reading + 1
            released = self.storage.get(self.keeper.released_key)
            news = {"reading": self.reading, "text": text, "released": released}
            self.replies.append({**news, "appearing": appearing})

    def write(self, message):
        if "held" in message:
            return
        self.read()
        if message["after"] != self.reading:
            self.replies.append({"overtaken": message["text"]})
        elif self.storage.trouble:
            self.replies.append({"trouble": self.storage.trouble})
        else:
            self.known = self.storage[self.keeper.key] = message["text"]
            self.storage.latest = self.keeper.kin, self.keeper.key
            self.replies += [{"trouble": ""}] * message["troubled"]

    def deliver(self):
        while self.replies:
            self.keeper._handle_custom_msg(self.replies.pop(0), [])
