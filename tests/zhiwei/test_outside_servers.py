"""Run a real site beside a web server and a mail server, both of which the test starts on loopback."""

import json
import re
import ssl
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import ThreadingHTTPServer
from io import BytesIO
from types import SimpleNamespace

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from PIL import Image
from playwright.sync_api import expect

from tests.file_fixtures import Pages, jpeg
from tests.support.sites import free_port, fresh_site

pytestmark = pytest.mark.end_to_end

COLOURS = {"red": (255, 0, 0), "blue": (0, 0, 255)}


@contextmanager
def web_server(pages):
    with ThreadingHTTPServer(("127.0.0.1", 0), Pages) as server:
        server.pages, server.asked, server.url = pages, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def mail_server(authority):
    """Accept mail only after STARTTLS and a sign-in, as a mail provider does, and keep what arrives."""
    inbox = []

    async def keep(server, session, envelope):
        inbox.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def authenticate(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"kitchen@example.org", b"p@ss"), handled=False)

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    demands = {"tls_context": tls, "require_starttls": True, "authenticator": authenticate, "auth_required": True}
    controller = Controller(SimpleNamespace(handle_DATA=keep), "127.0.0.1", free_port(), **demands)
    controller.start()
    try:
        yield controller.port, inbox
    finally:
        controller.stop()


def recipe_page(cover, step_photos):
    steps = [{"@type": "HowToStep", "text": text, "image": photo} for text, photo in step_photos.items()]
    node = {"@type": "Recipe", "name": "红烧肉", "image": cover, "recipeIngredient": ["五花肉 500克"]}
    return f'<script type="application/ld+json">{json.dumps(node | {"recipeInstructions": steps})}</script>'


def colour_of(content):
    pixel = Image.open(BytesIO(content)).convert("RGB").getpixel((0, 0))
    return next(name for name, colour in COLOURS.items() if pixel == pytest.approx(colour, abs=20))


def test_a_link_brings_its_linked_photos_which_the_site_then_serves_itself():
    pages = {"/dishes/cover.jpg": jpeg("red"), "/moved.jpg": "/step.jpg", "/step.jpg": jpeg("blue")}
    with fresh_site() as site:
        with web_server(pages) as blog, web_server({"/private.jpg": jpeg()}) as neighbour:
            steps = {"切块。": "/moved.jpg", "焯水。": "/gone.jpg", "炖熟。": f"{neighbour.url}/private.jpg"}
            pages["/dishes/pork"] = recipe_page("cover.jpg", steps)
            assert "1 added" in site.manage("import_recipes", f"{blog.url}/dishes/pork")
            blog.asked.clear()
            assert "1 unchanged" in site.manage("import_recipes", f"{blog.url}/dishes/pork")
            assert [path for _, path in blog.asked] == ["/dishes/pork"]
            assert neighbour.asked == []
        with site.serving("--workers", "1") as server:
            (recipe,) = server.get("/api/v1/recipes?photo=true").json()["items"]
            page = server.get(f"/recipes/{recipe['id']}/").data.decode()
            photos = re.findall(r'<img[^>]* src="(/photos/[^"]+)"', page.partition("</article>")[0])
            assert [colour_of(server.get(photo).data) for photo in photos] == ["red", "blue"]


def test_the_reset_mail_arrives_over_tls_and_its_link_works_once(page):
    authority, port = trustme.CA(), free_port()
    with fresh_site() as site, mail_server(authority) as (mail_port, inbox):
        authority.cert_pem.write_to_path(site.folder / "authority.pem")
        site.environment |= {
            "SSL_CERT_FILE": str(site.folder / "authority.pem"),
            "ZHIWEI_EMAIL_URL": f"smtp+tls://kitchen%40example.org:p%40ss@127.0.0.1:{mail_port}",
            "ZHIWEI_EMAIL_FROM": "kitchen@example.org",
            "ZHIWEI_URL": f"http://127.0.0.1:{port}",
        }
        with site.serving("--workers", "1", port=port) as server:
            site.manage("shell", "-c", "Member.objects.create_user('外婆', 'cook@example.org', 'forgotten-long-ago')")
            for address in ("stranger@example.org", "COOK@example.org"):
                page.goto(f"{server.url}/accounts/reset/")
                page.locator("[name=email]").fill(address)
                page.keyboard.press("Enter")
                page.wait_for_url("**/reset/sent/")
            ((recipients, mail),) = inbox
            assert (recipients, mail["From"]) == (["cook@example.org"], "kitchen@example.org")
            assert "知味" in mail["Subject"]
            assert "外婆" in mail.get_content()

            (link,) = re.findall(r"http\S+", mail.get_content())
            page.goto(link)
            for field in ("new_password1", "new_password2"):
                page.locator(f"[name={field}]").fill("twice-cooked-pork")
            page.keyboard.press("Enter")
            page.locator("[name=username]").fill("外婆")
            page.locator("[name=password]").fill("twice-cooked-pork")
            page.keyboard.press("Enter")
            page.wait_for_url(f"{server.url}/")
            page.goto(link)
            expect(page.locator("[name=new_password1]")).to_have_count(0)
