"""Put load on a site: guests read, and members rate and remember which ratings were acknowledged."""

import json
import signal
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from threading import Event, Lock, Thread
from urllib.parse import urlencode

import urllib3

from tests.support.nodes import Node
from tests.support.sites import TIMEOUT, wait_for

UNANSWERED = 0  # stands in for the status of a request that got no answer
PAUSE = 0.1  # seconds between one member's ratings
LONGEST_LOAD = "10m"

ENROL = """
import json, uuid
from accounts.tokens import issue_token
from accounts.models import Member
members = [Member.objects.create(username=uuid.uuid4().hex) for _ in range(%d)]  # nobody else changes their ratings
print(json.dumps([(member.pk, issue_token(member, "load")) for member in members]))
"""
WRK_SCRIPT = """
local paths, turn, threads = {%s}, 0, {}
statuses = {}
function setup(thread) table.insert(threads, thread) end
function request() turn = turn + 1; return wrk.format("GET", paths[turn %% #paths + 1]) end
function response(status) statuses[status] = (statuses[status] or 0) + 1 end
function done()
  for status, count in pairs(threads[1]:get("statuses")) do print("status", status, count) end
end
"""


class Load:
    """This sends requests to one address and counts the statuses that come back."""

    def __init__(self, node: Node, url: str, members: int, certificate: Path | None = None) -> None:
        self.node, self.url = node, url
        self.statuses: Counter[int] = Counter()
        self.acknowledged = 0
        self._tokens = dict(json.loads(node.python(ENROL % members)))
        self._recipes = [pk for (pk,) in node.query("SELECT id FROM recipes_recipe ORDER BY id LIMIT 1000")]
        self._http = urllib3.PoolManager(maxsize=members + 1, retries=False, timeout=TIMEOUT, ca_certs=certificate)
        self._acceptable: dict[tuple[int, int], set[int]] = defaultdict(
            set
        )  # the last one acknowledged, or a later one
        self._counting, self._stopped = Lock(), Event()
        self._pages = [
            "/",
            "/recipes/?page=2",
            f"/recipes/{self._recipes[0]}/",
            "/search/?" + urlencode({"q": "豆腐"}),
            "/fridge/?" + urlencode({"have": ["鸡蛋", "番茄"]}, doseq=True),
            "/api/v1/recipes?avoid=peanut",
        ]

    @contextmanager
    def rating(self) -> Iterator[None]:
        self._stopped.clear()
        threads = [Thread(target=self._rate, args=[member]) for member in self._tokens]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._stopped.set()
            for thread in threads:
                thread.join()

    @contextmanager
    def reading_with_wrk(self) -> Iterator[None]:
        (script := self.node.site.folder / "pages.lua").write_text(WRK_SCRIPT % json.dumps(self._pages)[1:-1])
        command = ["wrk", "--threads=1", "--connections=8", f"--duration={LONGEST_LOAD}", f"--script={script}"]
        with subprocess.Popen([*command, self.url], stdout=subprocess.PIPE, text=True) as wrk:
            try:
                yield
            finally:
                wrk.send_signal(signal.SIGINT)
            counts = [line.split()[1:] for line in wrk.communicate()[0].splitlines() if line.startswith("status")]
        with self._counting:
            self.statuses.update({int(status): int(count) for status, count in counts})

    def wait_until_served(self) -> None:
        """Wait until ratings are being taken and every page is there."""
        wanted = self.acknowledged + len(self._tokens)
        wait_for(lambda: self.acknowledged >= wanted, "ratings to be taken")
        wait_for(lambda: all(self.send("GET", page) == 200 for page in ["/healthz", *self._pages]), "all pages")

    def lost(self) -> int:
        """Return how many acknowledged ratings the database does not hold."""
        rows = self.node.query("SELECT member_id, recipe_id, rating FROM accounts_feedback")
        stored = {(member, recipe): rating for member, recipe, rating in rows}
        return sum(stored.get(pair) not in ratings for pair, ratings in self._acceptable.items())

    def send(self, method: str, path: str, token: str = "", body: object = None) -> int:
        """Return a request's status. It gets a new connection, since an idle one may time out just as it is used."""
        headers = {"Connection": "close"} | ({"Authorization": f"Bearer {token}"} if token else {})
        try:
            status = self._http.request(method, self.url + path, json=body, headers=headers).status
        except urllib3.exceptions.HTTPError:
            status = UNANSWERED
        with self._counting:
            self.statuses[status] += 1
        return status

    def _rate(self, member: int) -> None:
        token, pages = self._tokens[member], cycle([*self._pages, "/api/v1/me/recommendations"])
        for turn, recipe in enumerate(cycle(self._recipes)):
            if self._stopped.wait(PAUSE):
                return
            pair = member, recipe
            rating = max(self._acceptable.get(pair, {turn})) % 5 + 1  # never what is there already
            if self.send("PUT", f"/api/v1/me/ratings/{recipe}", token, {"rating": rating}) == 200:
                with self._counting:
                    self._acceptable[pair] = {rating}
                    self.acknowledged += 1
            elif pair in self._acceptable:
                self._acceptable[pair].add(rating)
            self.send("GET", next(pages), token)
