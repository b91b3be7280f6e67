from django.urls import path

from annotation.polling import views

urlpatterns = [
    path("settings/feeds/", views.feeds, name="feeds"),
    path("settings/feeds/new/", views.feed, name="new_feed"),
    path("settings/feeds/<int:pk>/", views.feed, name="feed"),
    path("settings/feeds/<int:pk>/check/", views.check, name="check_feed"),
    path("settings/feeds/<int:pk>/remove/", views.remove, name="remove_feed"),
    path("settings/feeds/<int:pk>/gaps/<int:gap>/", views.dismiss, name="dismiss_gap"),
]
