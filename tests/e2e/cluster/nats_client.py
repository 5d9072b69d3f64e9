"""Just enough of NATS's text protocol to stand in for a worker or a server."""

import json
import secrets
import select
import socket
from typing import NamedTuple

from harness import PATIENCE


class Message(NamedTuple):
    subject: str
    reply: str
    body: bytes


class NatsClient:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = self.socket.makefile("rb", buffering=0)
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

    def publish_status(self, subject, status):
        header = f"NATS/1.0 {status}\r\n\r\n"
        self.socket.sendall(f"HPUB {subject} {len(header)} {len(header)}\r\n{header}\r\n".encode())

    def _read(self):
        verb, *words = self.lines.readline().decode().split()
        if verb == "PING":
            self.socket.sendall(b"PONG\r\n")
        elif verb in ("MSG", "HMSG"):
            size = int(words.pop())
            header = int(words.pop()) if verb == "HMSG" else 0
            body = b""
            while len(body) < size + 2:
                body += self.lines.read(size + 2 - len(body))
            self.waiting[words[1]].append(Message(words[0], "".join(words[2:]), body[header:size]))

    def next(self, subscription, timeout=PATIENCE):
        """A status from the broker has an empty body, and so has silence."""
        while not self.waiting[subscription]:
            if not select.select([self.socket], [], [], timeout)[0]:
                return Message("", "", b"")
            self._read()
        return self.waiting[subscription].pop(0)

    def request(self, subject, body=b"", timeout=PATIENCE):
        inbox = self.subscribe(f"_INBOX.{secrets.token_hex(8)}")
        self.publish(subject, body, inbox)
        return self.next(inbox, timeout)
