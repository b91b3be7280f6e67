from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from accounts import views
from accounts.access import public, requires
from accounts.models import Role

urlpatterns = [
    path("login/", public(LoginView.as_view(template_name="accounts/login.html")), name="login"),
    path("logout/", public(LogoutView.as_view()), name="logout"),
    path("password/", requires(Role.VOLUNTEER)(views.ChangePassword.as_view()), name="password"),
    path("settings/people/", views.people, name="people"),
    path("settings/people/<int:pk>/", views.person, name="person"),
    path("settings/people/<int:pk>/password/", views.new_password, name="new_password"),
]
