from accounts.models import Role, User
from accounts.people import reset_password
from vangnet import demo
from vangnet.management.commands import serve


class Command(serve.Command):
    help = "Run everything on invented posts, in a home of its own."

    def prepare(self) -> dict[User, str]:
        users = {
            role: User.objects.get_or_create(username=role, defaults={"role": role})[0]
            for role in Role.values
        }
        demo.load(users[Role.STAFF])
        return {user: reset_password(user=user) for user in users.values()}
