from datetime import date

from django.urls import path, register_converter

from leagues.daily import views


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


register_converter(DayConverter, "day")

urlpatterns = [
    path("", views.daily, name="daily"),
    path("archive/", views.archive, name="daily-archive"),
    path("<day:day>/", views.day_page, name="daily-day"),
]
