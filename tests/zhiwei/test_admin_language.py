"""Walk the admin in Chinese by its own links, and look for English that was left untranslated."""

import re
from urllib.parse import urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.contrib import admin
from django.core.management import call_command
from django.urls import resolve, reverse
from django.utils.translation import gettext, override

from common.messages import BadInputError
from recipes.formats.record import FIELD_CHARACTERS, FIELD_NUMBERS, check_number, tidy_field
from recipes.models import Cue, Need, SynonymGroup
from recommender.engine.models import MODELS

# Chinese has no other words for these formats, programs and sources.
NAMES = {"csv", "excel", "json", "lines", "markdown", "zip", "npm", "jieba", "thuocl", "ldap", "howtocook"}
NAMES |= {"cooklang", "mealie", "nextcloud", "cookbook", "paprika", "tandoor"}
# An editor types these just so: the models' names, and the examples of a cue's attribute and of an allergen's class.
NAMES |= {*re.findall("[a-z]+", " ".join(MODELS)), "category", "peanut"}


def walk(client):
    """Yield the address and the document of one page of each kind that the admin's links lead to."""
    waiting, seen = [reverse("admin:index")], set()
    while waiting:
        address = waiting.pop(0)
        if (kind := resolve(address).route) in seen:
            continue
        seen.add(kind)
        response = client.get(address)
        assert response.status_code in (200, 302), address
        if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
            document = BeautifulSoup(response.text, "html.parser")
            links = (urlsplit(urljoin(address, link["href"])).path for link in document.select("a[href]"))
            waiting += [link for link in links if link.startswith(reverse("admin:index"))]
            yield address, document


def english_words(document):
    """Return the words in Latin letters that a page shows or speaks, outside code and what a person typed."""
    for element in document.select("script, code, pre, textarea, .hidden, #id_password bdi"):  # The last is a hash.
        element.decompose()
    spoken = [tag[name] for name in ("title", "placeholder", "aria-label") for tag in document.select(f"[{name}]")]
    buttons = [button["value"] for button in document.select("input[type=submit][value]")]
    text = " ".join([document.get_text(" "), *spoken, *buttons]).lower()
    return set(re.findall("[a-z]{3,}", re.sub("[0-9a-f]{12,}", "", text))) - NAMES  # A recipe's key is random hex.


def test_no_page_of_the_chinese_admin_shows_english(client, make_member, make_recipe):
    client.force_login(make_member("站长", is_staff=True, is_superuser=True))
    make_recipe("粥", ["大米 100克"], ["煮熟。"])
    Cue.objects.filter(word__regex="[a-z]").delete()  # The dictionaries rightly hold English words.
    Need.objects.all().delete()
    Need.objects.create(name="夜宵")
    SynonymGroup.objects.all().delete()
    SynonymGroup.objects.create(words=["锅巴", "饭焦"])
    call_command("evaluate", "--dashboard")
    pages = dict(walk(client))
    lists = {
        reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist") for model in admin.site._registry
    }
    assert lists <= pages.keys()
    found = {address: words for address, page in pages.items() if (words := english_words(page))}
    assert not found, "\n".join(f"{address} {words}" for address, words in found.items())


@pytest.mark.parametrize("field", [*FIELD_CHARACTERS, *FIELD_NUMBERS])
def test_an_error_names_a_recipes_field_in_chinese(field):
    too_much = 10**9 if field in FIELD_NUMBERS else "长" * 10**5
    with pytest.raises(BadInputError) as raised:
        (check_number if field in FIELD_NUMBERS else tidy_field)(field, too_much)
    with override("zh-hans"):
        assert not re.search("[a-z]", raised.value.translated(gettext))
