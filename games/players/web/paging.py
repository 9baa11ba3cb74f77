from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

PAGE_SIZE = 25


def page_of(request: HttpRequest, rows: QuerySet[Any], size: int = PAGE_SIZE) -> Page[Any]:
    """For `players/pager.html`. A bad page number gives the first or the last."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
