"""One person's WebSocket: it takes a seat, and then passes commands to the room."""

import asyncio
import base64
import json
import time
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ttt_viz.errors import TooLarge
from ttt_viz.playing.match import Command
from ttt_viz.playing.server.guard import Guarded
from ttt_viz.playing.server.rooms import Room, Seat
from ttt_viz.playing.view import View

DISMISSED = 4000  # a close code that tells the browser not to come back


class Socket(Guarded, WebSocketHandler):
    _place: tuple[Room, Seat] | None = None
    _fetching: "asyncio.Task[None] | None" = None
    _second, _messages = 0, 0

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.lobby.connections.add(self)
        if len(self.lobby.connections) > self.lobby.limits.connections:
            self.dismiss("The server is full. Try again later.")

    def on_message(self, message: str | bytes) -> None:
        command: Command = {}
        try:
            self._count_message()
            command = self._parsed(message)
            self._obey(command)
        except ValueError as error:
            self._refuse(command, error)

    def on_close(self) -> None:
        self.lobby.connections.discard(self)
        self._stand_up()

    def send(self, message: View) -> None:
        with suppress(WebSocketClosedError):  # on_close is about to follow
            sent = self.write_message(json.dumps(message))
            sent.add_done_callback(lambda future: future.cancelled() or future.exception())

    def dismiss(self, reason: str) -> None:
        self.send({"type": "dismissed", "reason": reason})
        self._stand_up()
        self.close(DISMISSED)

    def _count_message(self) -> None:
        second, most = int(time.monotonic()), self.lobby.limits.messages_a_second
        self._messages = self._messages + 1 if second == self._second else 1
        self._second = second
        if self._messages > 4 * most:  # or else the refusals could pile up unread
            self.dismiss("Too many messages.")
        if self._messages > most:
            raise TooLarge(f"The server takes at most {most} messages a second.")

    def _parsed(self, message: str | bytes) -> Command:
        most = self.lobby.limits.message_bytes
        if len(message.encode() if isinstance(message, str) else message) > most:
            raise TooLarge(f"A message may have at most {most:,} bytes.")
        command: Any = None
        with suppress(ValueError, RecursionError):
            command = json.loads(message)
        if not isinstance(command, dict):
            raise ValueError('A message must be a JSON object, such as {"do": "move", "cell": 4}.')
        return command

    def _obey(self, command: Command) -> None:
        if self._place is None:
            return self._sit_down(command)
        room, seat = self._place
        if command.get("do") != "search":
            room.apply(seat, command)
            return self.lobby.update(room)
        if self._fetching and not self._fetching.done():
            raise TooLarge("Another search is still being fetched. Try again in a moment.")
        self._fetching = asyncio.create_task(self._fetch_search(room, command))
        return None

    def _sit_down(self, command: Command) -> None:
        if command.get("do") not in ("open", "join"):
            raise ValueError('The first command must be "open" or "join".')
        opens = command["do"] == "open"
        room = self.lobby.open(command) if opens else self.lobby.find(command.get("game"))
        seat = room.seat_for(str(command.get("key")), str(command.get("spare")))
        earlier, seat.connection = seat.connection, self
        if earlier:
            earlier.dismiss("This game has been opened in another window.")
        self._place = (room, seat)
        self.send({"type": "seat", "game": room.id, "key": seat.key})
        self.lobby.update(room)

    def _stand_up(self) -> None:
        place, self._place = self._place, None
        if place and place[1].connection is self:
            room, seat = place
            seat.connection = None
            self.lobby.update(room)

    async def _fetch_search(self, room: Room, command: Command) -> None:
        try:
            search = await self.lobby.searches.run(room.match.search_behind(command.get("place")))
        except ValueError as error:
            return self._refuse(command, error)
        text = base64.b64encode(search).decode()
        return self.send({"type": "search", "ticket": command.get("ticket"), "payload": text})

    def _refuse(self, command: Command, error: ValueError) -> None:
        ticket = command.get("ticket")
        ticket = ticket if type(ticket) is int else None
        self.send({"type": "refused", "reason": str(error), "ticket": ticket})
