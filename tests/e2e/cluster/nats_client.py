"""Just enough of NATS's text protocol to stand in for a worker or a server."""

import json
import secrets
import socket
from typing import NamedTuple

from harness import PATIENCE


class Message(NamedTuple):
    subject: str
    reply: str
    body: bytes


class NatsClient:
    def __init__(self, port, timeout=PATIENCE):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=timeout)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = self.socket.makefile("rb")
        self.waiting = {}
        self.socket.sendall(b'CONNECT {"verbose":false,"headers":true,"no_responders":true}\r\n')

    def close(self):
        self.lines.close()
        self.socket.close()

    def subscribe(self, subject):
        self.waiting[subject] = []
        self.socket.sendall(f"SUB {subject} {subject}\r\n".encode())
        return subject

    def publish(self, subject, body=b"", reply=""):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.socket.sendall(f"PUB {subject} {reply} {len(body)}\r\n".encode() + body + b"\r\n")

    def next(self, subscription):
        """A status from the broker has an empty body."""
        while not self.waiting[subscription]:
            verb, *words = self.lines.readline().decode().split()
            if verb == "PING":
                self.socket.sendall(b"PONG\r\n")
            elif verb in ("MSG", "HMSG"):
                size = int(words.pop())
                header = int(words.pop()) if verb == "HMSG" else 0
                body = self.lines.read(size + 2)[header:size]
                self.waiting[words[1]].append(Message(words[0], "".join(words[2:]), body))
        return self.waiting[subscription].pop(0)

    def request(self, subject, body=b""):
        inbox = self.subscribe(f"_INBOX.{secrets.token_hex(8)}")
        self.publish(subject, body, inbox)
        return self.next(inbox)
