"""A worker and a server that say whatever a test tells them to, through a real broker."""

import json
import secrets

from harness import wait_until


def new_name(kind):
    return kind + secrets.token_hex(8)


def queues(engine_version):
    return {"shards": "shards-f1", "search": f"search-f1-e{engine_version}"}


class StandInWorker:
    def __init__(self, client, engine_version, threads=1):
        self.client = client
        self.name = new_name("w")
        self.queues = queues(engine_version)
        self.about = {"format": 1, "engine_version": engine_version, "threads": threads}

    def beat(self, **changes):
        about = {"worker": self.name, "host": "stand-in", "version": "0", **self.about, **changes}
        self.client.publish("queenstone.heartbeats", about)

    def join(self, watch, **changes):
        return wait_until(
            lambda: self.beat(**changes) or (watch["connected"] and watch.worker(self))
        )

    def poll(self, kind):
        """A task, which is acknowledged at once, or None."""
        self.beat()
        subject = f"$JS.API.CONSUMER.MSG.NEXT.queenstone-{self.queues[kind]}.workers"
        delivery = self.client.request(subject, {"batch": 1, "expires": 200_000_000}, timeout=1)
        if not delivery.body:
            return None
        self.client.publish(delivery.reply, b"+ACK")
        task = json.loads(delivery.body)
        self.client.subscribe(self._inbox(task))
        return task

    def take(self, kind):
        return wait_until(lambda: self.poll(kind))

    def report(self, task, status, **fields):
        report = {"task": task["task"], "worker": self.name, "status": status, "us": 1, **fields}
        self.client.publish(f"queenstone.inbox.{task['server']}.report", report)

    def order(self, task):
        return self.client.next(self._inbox(task)).body.decode()

    def _inbox(self, task):
        return f"queenstone.inbox.{self.name}.{task['task']}"


class StandInServer:
    def __init__(self, client, engine_version):
        self.client = client
        self.name = new_name("s")
        self.queues = queues(engine_version)
        self.reports = client.subscribe(f"queenstone.inbox.{self.name}.report")

    def queue(self, kind, body):
        receipt = self.client.request(f"queenstone.tasks.{self.queues[kind]}", body)
        assert "seq" in json.loads(receipt.body)

    def send(self, kind, fields):
        task = {"format": 1, "task": new_name("t"), "server": self.name, "kind": kind, **fields}
        self.queue(kind, task)
        return task["task"]

    def report(self, task, *statuses):
        """The next report on this task with one of these statuses."""
        while True:
            message = self.client.next(self.reports)
            report = json.loads(message.body)
            if report["task"] == task and report["status"] in statuses:
                return {**report, "orders": message.reply}

    def order(self, report, order):
        self.client.publish(report["orders"], order.encode())
