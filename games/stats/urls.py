from django.urls import path

from games.stats import views

urlpatterns = [
    path("numbers/", views.own_numbers, name="numbers"),
    path("members/<str:username>/numbers/", views.member_numbers, name="member-numbers"),
]
