from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.venue.models import Document, Venue
from spadesite.hosting.documents import as_html, default_text


@require_safe
def document(request: HttpRequest, topic: str) -> HttpResponse:
    found = Document.objects.filter(topic=topic).first() or Document(topic=topic)
    return render(
        request, "venue/document.html", {"document": found, "text": as_html(found.text or default_text(topic))}
    )


@require_safe
def logo(request: HttpRequest) -> HttpResponse:
    """Pages ask for it by its digest, so a new logo has a new address."""
    if (found := Venue.objects.exclude(logo_digest="").first()) is None:
        raise Http404
    caching = "public, max-age=31536000, immutable" if request.GET.get("v") == found.logo_digest else "no-cache"
    return HttpResponse(bytes(found.logo), "image/png", headers={"Cache-Control": caching})
