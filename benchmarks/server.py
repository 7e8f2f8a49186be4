"""Hold many games at once on `ttt-viz serve`, and check that every move reaches every player.

python benchmarks/server.py [--games 100]
"""

import argparse
import asyncio
import json
import random
import statistics
import subprocess
import sys
import time

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

PATIENCE = 120  # seconds for one round; a move that is lost ends in a timeout
LONG_SEARCH = json.dumps({"kind": "board", "text": ".......\n" * 7, "depth": 20})


class Client:
    async def sit(self, url, **command):
        self.socket = await websocket_connect(url.replace("http", "ws") + "socket")
        await self.socket.write_message(json.dumps(command))
        self.game = json.loads(await self.socket.read_message())["game"]
        return self

    async def sees(self, count):
        """The first view with so many moves."""
        while True:
            message = json.loads(await self.socket.read_message())
            if message["type"] != "view":
                raise RuntimeError(message)
            if len(message["view"]["moves"]) >= count:
                return message["view"]


async def play(clients, dice, waits):
    """Random moves to the end. With one client, the wait includes the computer's answer."""
    view, cells = await clients[0].sees(0), []
    while not view["over"]:
        cells.append(dice.choice([cell for cell, mark in enumerate(view["board"]) if mark == "."]))
        mover = clients[(len(cells) - 1) % len(clients)]
        started = time.perf_counter()
        await mover.socket.write_message(json.dumps({"do": "move", "cell": cells[-1]}))
        for client in clients:
            view = await client.sees(len(cells))
            if [move["cell"] for move in view["moves"]] != cells:
                raise RuntimeError(f"Sent {cells}, but was shown {view['moves']}.")
        if len(clients) == 1 and not view["over"]:
            view = await clients[0].sees(len(cells) + 1)
            cells.append(view["moves"][-1]["cell"])
        waits.append(time.perf_counter() - started)
    for client in clients:
        client.socket.close()


async def friends(url):
    host = await Client().sit(url, do="open", friend=True, size="5×5")
    return [host, await Client().sit(url, do="join", game=host.game)]


async def against_hard(url):
    return [await Client().sit(url, do="open", opponent="hard")]


async def round_of(title, url, seat, games, *, searches=0):
    tables, waits = [await seat(url) for _ in range(games)], []  # all are open before any starts
    asked = {"method": "POST", "body": LONG_SEARCH, "request_timeout": 0, "raise_error": False}
    running = [AsyncHTTPClient().fetch(url + "search", **asked) for _ in range(searches)]
    await asyncio.sleep(1 if searches else 0)
    await asyncio.gather(*(play(t, random.Random(i), waits) for i, t in enumerate(tables)))
    busy = f", {sum(not search.done() for search in running)} searches unfinished" * bool(searches)
    print(
        f"{title}: {games} games, {len(waits):,} moves sent, none lost; median wait "
        f"{1000 * statistics.median(waits):.0f} ms, longest {1000 * max(waits):.0f} ms{busy}"
    )
    await asyncio.gather(*running)


async def measure(url, games):
    for title, seat, searches in (
        ("Two people, 5×5", friends, 0),
        ("Against hard, 3×3", against_hard, 0),
        ("Two people, 5×5, beside 8 long searches", friends, 8),
        ("Against hard, 3×3, beside 8 long searches", against_hard, 8),
    ):
        await asyncio.wait_for(round_of(title, url, seat, games, searches=searches), PATIENCE)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    command = [sys.executable, "-m", "ttt_viz", "serve", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            asyncio.run(measure(server.stdout.readline().split()[2], games))
        finally:
            server.terminate()
