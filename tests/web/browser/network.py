"""A slow network, whose replies come when a test says so, and a cut one."""

from contextlib import suppress

from playwright.sync_api import Error


class Slow:
    """The server gets each POST at once. Its reply is held."""

    def __init__(self, page, addresses="**/*"):
        self._page, self._held, self._is_slow = page, [], True
        page.route(addresses, self._hold)

    def _hold(self, route):
        if not (self._is_slow and route.request.method == "POST"):
            return route.fallback()
        reply = route.fetch(max_redirects=0)  # the test goes on meanwhile
        self._held.append((route, reply))
        return None if self._is_slow else self.let_go()

    def wait_for(self, replies):
        while len(self._held) < replies:
            self._page.wait_for_timeout(10)

    def let_go(self):
        """All that are held."""
        held, self._held = self._held, []
        for route, reply in held:
            with suppress(Error):  # the page has given it up
                route.fulfill(response=reply)

    def end(self):
        self._is_slow = False
        self.let_go()


def cut(page):
    page.route("**/*", lambda route: route.abort())


def mend(page):
    page.unroute("**/*")
