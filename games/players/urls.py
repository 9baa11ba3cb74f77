from allauth.account.views import LoginView, password_set
from django.urls import path, re_path

from games.players.web import code_views, google_views, token_views, views
from games.players.web.account_views import ConfirmEmailView, EmailView, InactiveView, SignupView, never_resumed
from games.players.web.forms import BanAwareLoginForm
from games.players.web.throttling import rate_limited

log_in = rate_limited("logins-address")(LoginView.as_view(form_class=BanAwareLoginForm))
sign_up = rate_limited("sign-ups-address")(SignupView.as_view())
ask_for_code = rate_limited("login-codes-address")(code_views.AskToLogIn.as_view())
enter_code = rate_limited("logins-address")(code_views.EnterToLogIn.as_view())
ask_again, enter_again = code_views.AskToReauthenticate.as_view(), code_views.EnterToReauthenticate.as_view()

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
    path("accounts/login/", google_views.may_lead_to_google(log_in), name="account_login"),
    path("accounts/signup/", google_views.may_lead_to_google(sign_up), name="account_signup"),
    path("accounts/email/", EmailView.as_view(), name="account_email"),
    re_path(r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", ConfirmEmailView.as_view(), name="account_confirm_email"),
    path("accounts/password/set/", never_resumed(password_set), name="account_set_password"),
    path("accounts/inactive/", InactiveView.as_view(), name="account_inactive"),
    path("accounts/login/code/", ask_for_code, name="account_request_login_code"),
    path("accounts/login/code/confirm/", enter_code, name="account_confirm_login_code"),
    path("accounts/reauthenticate/code/", ask_again, name="account_request_reauthentication_code"),
    path("accounts/reauthenticate/code/confirm/", enter_again, name="account_confirm_reauthentication_code"),
    path("accounts/google/", google_views.connections, name="socialaccount_connections"),
    path("accounts/google/login/", google_views.leave, name="google_login"),
    path("accounts/google/login/callback/", google_views.come_back, name="google_callback"),
    path("accounts/google/signup/", google_views.choose_name, name="socialaccount_signup"),
]
