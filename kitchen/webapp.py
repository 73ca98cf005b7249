"""Serve what a browser needs to install the site and to use it offline."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext

PAPER = "#faf6ef"


def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    shortcuts = {reverse("menu"): gettext("This week's menu"), reverse("shopping"): gettext("Shopping list")}
    app = {
        "id": "/",
        "name": "知味 Zhiwei",
        "short_name": "知味",
        "description": gettext("What shall I cook?"),
        "start_url": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
        "shortcuts": [{"name": name, "url": url} for url, name in shortcuts.items()],
        "share_target": {
            "action": reverse("paste_share"),
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {
                "title": "title",
                "text": "text",
                "url": "url",
                "files": [{"name": "pictures", "accept": ["image/*"]}],
            },
        },
    }
    return JsonResponse(app, content_type="application/manifest+json")


def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker. It controls only the addresses below its own, so it cannot be under /static/."""
    script = settings.BASE_DIR / "static" / "js" / "service-worker.js"
    return HttpResponse(script.read_bytes(), content_type="text/javascript")
