from allauth.account.views import LoginView
from django.urls import path

from games.players.web import token_views, views
from games.players.web.account_views import EmailView, SignupView
from games.players.web.forms import BanAwareLoginForm
from games.players.web.throttling import rate_limited

log_in = rate_limited("logins-address")(LoginView.as_view(form_class=BanAwareLoginForm))
sign_up = rate_limited("sign-ups-address")(SignupView.as_view())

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
    path("accounts/login/", log_in, name="account_login"),
    path("accounts/signup/", sign_up, name="account_signup"),
    path("accounts/email/", EmailView.as_view(), name="account_email"),
]
