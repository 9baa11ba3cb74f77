from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.players.accounts.identity import current_player
from leagues.moderation.staff_views import staff_only
from spadesite.activity.page import PERIODS, USUAL_PERIOD, by_day, right_now


@staff_only
@require_safe
def activity(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("days", str(USUAL_PERIOD))
    if asked not in (offered := [str(days) for days in PERIODS]):
        messages.error(request, _("The number of days must be one of %(days)s.") % {"days": ", ".join(offered)})
        return redirect("staff-activity")
    current_player(request)  # notes the reader as online before they are counted
    context = {"now": right_now(), "periods": PERIODS, "period": int(asked), **by_day(int(asked))}
    return render(request, "activity/page.html", context)
