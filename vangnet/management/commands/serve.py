import errno
import os
import socket
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack
from ipaddress import IPv4Address
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _

from accounts.models import Role, User
from accounts.people import end_demo, reset_password
from annotation.management.base import VangnetCommand
from vangnet import home, launcher
from vangnet.backup.upgrades import turn_to_upgrade, upgrade_database


def process_names(text: str) -> list[str]:
    names = list(dict.fromkeys(text.split(",")))
    if unknown := [name for name in names if name not in launcher.PROCESSES]:
        raise ArgumentTypeError(f"“{unknown[0]}” is none of {', '.join(launcher.PROCESSES)}")
    return names


class Command(VangnetCommand):
    help = "Run the web server, the workers and beat on the centre's data."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument(
            "--host",
            type=IPv4Address,
            default="127.0.0.1",
            help="where a proxy on another machine reaches it",
        )
        parser.add_argument(
            "--only",
            type=process_names,
            metavar="NAME[,NAME]",
            help=f"run a part of the processes: {', '.join(launcher.PROCESSES)}",
        )

    def handle(
        self, *args: Any, host: IPv4Address, port: int, only: list[str] | None, **options: Any
    ) -> None:
        names = only or launcher.PROCESSES
        with ExitStack() as serving:
            locks = [] if only else [self.lock_home(serving)]
            listener = serving.enter_context(self.listen(host, port)) if "web" in names else None
            with turn_to_upgrade():
                upgrade_database(tell=self.note)
                logins = self.prepare() if listener else {}
                locks.append(serving.enter_context(home.in_use(settings.HOME)))
            connection.close()
            if listener:
                self.announce(listener.getsockname()[1], logins)
            launcher.become(names, listener=listener.fileno() if listener else None, locks=locks)

    def lock_home(self, serving: ExitStack) -> int:
        try:
            return serving.enter_context(home.only_launcher(settings.HOME))
        except BlockingIOError:
            raise CommandError(_("Vangnet is already running on %s.") % settings.HOME) from None

    def listen(self, host: IPv4Address, port: int) -> socket.socket:
        has_proxy = settings.PUBLIC_URL and not all(proxy.is_loopback for proxy in settings.PROXIES)
        if not (host.is_loopback or has_proxy):
            raise CommandError(
                _("Serving on %s needs a TLS proxy: set VANGNET_PUBLIC_URL and VANGNET_PROXY.") % host
            )
        try:
            listener = socket.create_server((str(host), port))
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) == errno.EADDRNOTAVAIL:
                raise CommandError(_("%s is not an address of this machine.") % host) from None
            raise CommandError(_("Port %d is not available; choose another with --port.") % port) from None
        # Gunicorn sets this too, but connections made before it has started would lose 40 ms on each page.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener

    def announce(self, port: int, logins: dict[User, str]) -> None:
        layout = _("  %(role)-10s login: %(name)-10s password: %(password)s")
        lines = [
            layout % {"role": user.role, "name": user.username, "password": logins[user]} for user in logins
        ]
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        self.stdout.write("\n".join([f"Vangnet: {address}/", *lines]))
        self.stdout.flush()
        self.stderr.write(_("Ctrl-C stops everything."), style_func=str)
        if os.geteuid() == 0:
            self.stderr.write(_("Vangnet is running as root. For real posts, give it a user of its own."))

    def prepare(self) -> dict[User, str]:
        """Make the database ready for use, and return the new passwords to print."""
        end_demo()
        if User.objects.exists():
            return {}
        admin = User(username="admin", role=Role.ADMIN, is_guided=True)
        password = reset_password(user=admin)
        return {admin: password}
