from allauth.account.views import LoginView
from django.urls import path

from games.players.web import token_views, views
from games.players.web.forms import BanAwareLoginForm

urlpatterns = [
    path("settings/tokens/", token_views.tokens, name="tokens"),
    path("settings/tokens/<int:pk>/revoke/", token_views.revoke, name="revoke-token"),
    path("settings/", views.settings, name="settings"),
    path("settings/preferences/", views.preferences, name="preferences"),
    path("settings/data/", views.download, name="download-data"),
    path("settings/delete/", views.delete_account, name="delete-account"),
    path("notices/", views.notices, name="notices"),
    path("people/<int:player_id>/block/", views.block, name="block"),
    path("people/<int:player_id>/unblock/", views.unblock, name="unblock"),
    path("accounts/login/", LoginView.as_view(form_class=BanAwareLoginForm), name="account_login"),
]
