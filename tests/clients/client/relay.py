"""A TCP relay on loopback that fails as a network does."""

import socket
from contextlib import suppress
from threading import Thread

from tests.server.running import eventually


class Relay:
    def __init__(self, target):
        host, _, port = target.rpartition(":")
        self._target = host, int(port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open = []
        self._passes_replies = True
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.connections = 0
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Break the open connections. New ones work."""
        broken, self._open = self._open, []
        for end in broken:
            with end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def lose_replies(self):
        """Let the open connections carry requests, but nothing back."""
        self._passes_replies = False

    def lose_replies_and_cut_when(self, condition):
        self.lose_replies()
        Thread(target=lambda: eventually(condition) and self.cut(), daemon=True).start()

    def close(self):
        with self._listener, suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server = socket.create_connection(self._target)
                for end in client, server:
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                self._open += client, server
                self._passes_replies = True
                self.connections += 1
                Thread(target=self._pass, args=(client, server, lambda: True), daemon=True).start()
                Thread(target=self._pass, args=(server, client, lambda: self._passes_replies), daemon=True).start()

    @staticmethod
    def _pass(source, sink, is_open):
        with suppress(OSError):
            while data := source.recv(65536):
                if is_open():
                    sink.sendall(data)
