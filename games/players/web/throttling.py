"""Rate limits on views. Guests, chat and each host's tables are counted where they are made."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpRequest

from games.live import limits
from games.players.accounts.identity import account_holder

View = TypeVar("View", bound=Callable[..., Any])


def rate_limited(*names: str, methods: tuple[str, ...] = ("POST",)) -> Callable[[View], View]:
    """`names` are keys of `settings.RATE_LIMITS`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.method in methods:
                count_request(request, *names)
            return view(request, *args, **kwargs)

        return cast(View, limited)

    return decorate


def count_request(request: HttpRequest, *names: str) -> None:
    for name in names:
        if name.endswith("-address"):
            limits.spend_by_address(name.removesuffix("-address"), request)
        elif player := account_holder(request):
            limits.spend(name, player.pk)
