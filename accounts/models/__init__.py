from accounts.models.tokens import Scope, Token
from accounts.models.users import Role, User

__all__ = ["Role", "Scope", "Token", "User"]
