import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

from annotation.work.journal import leave_log_to_workers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vangnet.settings")
application = get_wsgi_application()
connection_created.connect(leave_log_to_workers)
import_module("vangnet.urls")  # before the server forks, so that its workers share the pages' code
