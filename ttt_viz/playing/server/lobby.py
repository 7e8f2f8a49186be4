"""All of the rooms, and the workers that think for them."""

import asyncio
import os
import time

from ttt_viz.errors import TooLarge
from ttt_viz.playing.match import HUMAN, Command, Match
from ttt_viz.playing.server.limits import Limits
from ttt_viz.playing.server.rooms import Connection, Duel, Room
from ttt_viz.playing.server.workers import Workers

SETTINGS = ("size", "mark", "first", "opponent")


class Lobby:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.rooms: dict[str, Room] = {}
        self.connections: set[Connection] = set()
        cores = min(os.cpu_count() or 1, 8)
        # A room has one task at a time, so the queue for games is never full.
        self._games = Workers(max(2, cores), most_waiting=2 * limits.games)
        self.searches = Workers(max(1, cores // 2), most_waiting=limits.searches, niceness=10)
        self._thinking: set[asyncio.Task[None]] = set()

    def open(self, command: Command) -> Room:
        """A new room: {"do": "open", "friend": true, "size": "4×4", "mark": "O"}."""
        if len(self.rooms) >= self.limits.games:
            raise TooLarge(
                f"The server is full, with {self.limits.games:,} games. Try again later."
            )
        friend = command.get("friend") is True
        match = Match(opponent=HUMAN if friend else "hard", seconds=self.limits.seconds)
        for name in SETTINGS:
            if name in command and not (friend and name == "opponent"):
                match.apply({"do": "set", "name": name, "value": command[name]})
        room = Duel(match) if friend else Room(match)
        self.rooms[room.id] = room
        return room

    def find(self, game: object) -> Room:
        if not isinstance(game, str) or game not in self.rooms:
            raise ValueError("There is no game with that ID. Perhaps it was idle, and has expired.")
        return self.rooms[game]

    def update(self, room: Room) -> None:
        """Show everyone in a room how things stand, and start on any thinking that is due."""
        room.broadcast()
        if not room.busy and room.match.task():
            room.busy = True
            self._thinking.add(thinking := asyncio.create_task(self._think(room)))
            thinking.add_done_callback(self._thinking.discard)

    def expire(self) -> None:
        stale = time.monotonic() - self.limits.idle_seconds
        for room in [room for room in self.rooms.values() if room.last_used < stale]:
            del self.rooms[room.id]
            for seat in room.seats:
                if seat.connection:
                    seat.connection.dismiss("This game was idle for too long, and has expired.")

    def close(self) -> None:
        for thinking in self._thinking:
            thinking.cancel()
        self._games.close()
        self.searches.close()

    async def _think(self, room: Room) -> None:
        try:
            while task := room.match.task():
                task.keep(await self._games.run(task.work) if task.slow else task.work())
                room.broadcast()
        except TooLarge as error:  # a worker died; the next command starts the task again
            for seat in room.seats:
                if seat.connection:
                    seat.connection.send({"type": "refused", "reason": str(error)})
        finally:
            room.busy = False
