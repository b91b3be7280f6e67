from django.utils.crypto import get_random_string

from accounts.models import User

UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def reset_password(*, user: User) -> str:
    """Save the user with a generated password, which also ends their logins."""
    password = "-".join(get_random_string(4, UNMISTAKABLE) for _ in range(4))
    user.set_password(password)
    user.save()
    return password
