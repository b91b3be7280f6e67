from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.people import reset_password
from annotation.management.base import VangnetCommand, require_database


class Command(VangnetCommand):
    help = "Give someone a new generated password, and print it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        require_database()
        user = User.objects.filter(username=username).first()
        if user is None:
            raise CommandError(_("Nobody has the username %s.") % username)
        self.stdout.write(reset_password(user=user))
