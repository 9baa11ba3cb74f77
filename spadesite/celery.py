import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spadesite.settings")

app = Celery("spadesite")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # for threads too: the current app is per thread
