"""A mail server and a web server on this machine, which keep what they are sent."""

import asyncio
import email
import email.policy
import socket
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller


@dataclass
class Mail:
    to: str
    subject: str
    body: str
    id: str
    raw: bytes
    accepted_at: float


class MailServer:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.mails, self.unknown, self.controller = [], set(), None
        self.hangs, self.is_hanging = False, False

    def start(self, **options):
        self.stop()
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, **options)
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    def addressees(self):
        """Who has had mail since the last call."""
        mails, self.mails = self.mails, []
        return sorted(mail.to for mail in mails)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.hangs:
            self.is_hanging = True
            await asyncio.Event().wait()
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        parts = mail["Subject"], mail.get_content(), mail["Message-ID"], envelope.content
        self.mails.append(Mail(*envelope.rcpt_tos, *parts, time.time()))
        return "250 OK"


class WebServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Recorder)
        self.url = f"http://127.0.0.1:{self.server_port}/secret-path"
        self.calls, self.status, self.may_answer = [], 204, threading.Event()
        self.may_answer.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.may_answer.set()
        self.shutdown()
        self.server_close()


class _Recorder(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.calls.append((body, dict(self.headers)))
        self.server.may_answer.wait()
        self.send_response(self.server.status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *arguments):
        pass
