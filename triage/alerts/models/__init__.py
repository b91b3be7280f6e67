from triage.alerts.models.channels import AlertSettings, Webhook
from triage.alerts.models.deliveries import Cause, Delivery, Message, Topic
from triage.alerts.models.rota import Line, Shift
from triage.alerts.models.watch import Escalation, Fault

__all__ = [
    "AlertSettings",
    "Cause",
    "Delivery",
    "Escalation",
    "Fault",
    "Line",
    "Message",
    "Shift",
    "Topic",
    "Webhook",
]
