from django.urls import path

from triage.alerts.views import channels, rota

urlpatterns = [
    path("settings/alerts/", channels.alerts, name="alerts"),
    path("settings/alerts/links/", channels.links, name="alert_links"),
    path("settings/alerts/mail/", channels.mail_server, name="mail_server"),
    path("settings/alerts/heartbeat/", channels.heartbeat, name="heartbeat"),
    path("settings/alerts/webhooks/new/", channels.new_webhook, name="new_webhook"),
    path("settings/alerts/webhooks/<int:pk>/remove/", channels.remove_webhook, name="remove_webhook"),
    path("settings/alerts/test/", channels.send_test, name="test_alert"),
    path("settings/alerts/retry/", channels.retry, name="retry_alerts"),
    path("desk/rota/", rota.rota, name="rota"),
    path("desk/rota/new/", rota.new_shift, name="new_shift"),
    path("desk/rota/<int:pk>/remove/", rota.remove_shift, name="remove_shift"),
]
