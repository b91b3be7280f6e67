from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from accounts.access import may_open
from accounts.models import User


class LoginAuthentication(SessionAuthentication):
    def authenticate_header(self, request: Request) -> str:
        """Makes an expired login a 401, which a page can tell from a lack of rights."""
        return "Session"


class HasRole(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return isinstance(request.user, User) and may_open(request.user, view)
