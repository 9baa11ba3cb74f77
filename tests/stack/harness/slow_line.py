import json

from games.live.consumer import PING, PONG


class SlowLine:
    """Stands between a page and its socket. It notes what the page sends, and can hold up the replies."""

    def __init__(self, page):
        self.sent = []
        self.held = None
        self.last_words = None
        page.route_web_socket("**/ws/tables/*", self._connect)

    def hold(self):
        self.held = []

    def hold_after(self, words):
        """Stops the page at a moment that would pass too quickly: once it has had a message with these words."""
        self.last_words = words

    def release(self):
        held, self.held, self.last_words = self.held, None, None
        for message in held or ():
            self.to_page.send(message)

    def _connect(self, to_page):
        self.to_page, self.to_server = to_page, to_page.connect_to_server()
        self.to_page.on_message(self._from_page)
        self.to_server.on_message(self._from_server)

    def _from_page(self, message):
        if message != PING and (action := json.loads(message).get("action")):
            self.sent.append(action)
        self.to_server.send(message)

    def _from_server(self, message):
        if self.held is None or message == PONG:  # or the page would give the line up
            self.to_page.send(message)
            if self.last_words and self.last_words in message:
                self.hold()
        else:
            self.held.append(message)
