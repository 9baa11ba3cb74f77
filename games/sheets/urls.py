from django.http import HttpResponse
from django.urls import path

urlpatterns = [path("<slug:sheet_id>/", lambda request, sheet_id: HttpResponse(), name="sheet")]
