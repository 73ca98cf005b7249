import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from django.utils import timezone, translation

from accounts.feedback import rate, record_cooking
from accounts.models import Cooking, Member
from accounts.models.member import with_households
from browse.home import reasons
from common.dates import day_number
from recipes.models import Recipe
from recipes.revisions import new_epoch
from recommender.evaluation.served import ForYou
from recommender.index.build import rebuild
from recommender.index.current import public_catalogue
from recommender.models import ExtraModel
from recommender.personal import pipeline, reranking, trainer
from recommender.personal.history import site_history
from recommender.personal.training import current_blend, is_stale, model_store, site_blend, train

# Two circles whose dishes have nothing in common but who cooks them.
CIRCLES = (
    ["麻辣豆腐", "清蒸牛肉", "红烧鲈鱼", "宫保茄子", "麻辣鸡翅", "清蒸虾", "红烧土豆", "宫保排骨"],
    ["清蒸豆腐", "麻辣牛肉", "宫保鲈鱼", "红烧茄子", "清蒸鸡翅", "麻辣虾", "宫保土豆", "红烧排骨"],
)


@pytest.fixture
def members(ids):
    members = Member.objects.bulk_create(with_households(Member(username=f"m{number}") for number in range(40)))
    Cooking.objects.bulk_create(
        Cooking(member=member, recipe_id=ids[title])
        for number, member in enumerate(members)
        for place, title in enumerate(CIRCLES[number % 2])
        if place != number // 2 % 8
    )
    train()
    return members


def test_a_member_who_joined_after_training_learns_from_others(members, ids, member, suggested):
    for title in CIRCLES[0][:4]:
        record_cooking(member, ids[title])
    assert set(list(suggested(member))[:4]) == set(CIRCLES[0][4:])


def test_evaluation_ranks_what_the_home_page_shows(members, ids, suggested):
    catalogue = public_catalogue()
    history = site_history(catalogue)
    model = ForYou(catalogue, site_blend()).fit(history)
    model.trained, model.today = current_blend(), day_number(timezone.localdate())
    (scores,) = model.score(history.members.rows_of([members[3].pk]))
    assert history.recipes.ids[np.argsort(-scores)[:10]].tolist() == [ids[title] for title in suggested(members[3])]


def test_a_newcomers_answers_hold_their_own_against_popularity(members, make_member, suggested):
    titles = list(suggested(make_member("new", flavours=["麻辣"], loved_foods=["土豆"])))
    assert all("麻辣" in title or "土豆" in title for title in titles[:3])
    assert "麻辣土豆" in titles  # Nobody has cooked it.


def test_only_the_last_place_is_drawn_from_beyond_the_best_known(members, ids, member, suggested, monkeypatch):
    monkeypatch.setattr(reranking, "BEST_KNOWN", 1)
    record_cooking(members[0], ids["红烧虾"])
    train()
    *ranked, drawn = suggested(member)
    assert drawn not in {*CIRCLES[0], *CIRCLES[1]}
    monkeypatch.setattr(pipeline, "EXPLORING_BELOW", 0)
    *same, undrawn = suggested(member)
    assert same == ranked
    assert undrawn != drawn


def test_reasons_speak_of_others_only_in_groups(ids, make_member, member, suggested):
    def reasons_once_liked_by(*names):
        for name in names:
            rate(Member.objects.create(username=name), ids["红烧虾"], 5)
        train()
        with translation.override("en"):
            return suggested(member, 99)["红烧虾"]

    assert "cooks" not in reasons_once_liked_by(*"abcd")[0]
    assert reasons_once_liked_by("e") == ["Liked by many cooks here"]


def test_like_tastes_are_a_reason_only_for_what_ones_own_circle_likes(members, ids, member, suggested, monkeypatch):
    monkeypatch.setattr(reasons, "ALIKE", 2)
    for title in CIRCLES[0][:6]:
        record_cooking(member, ids[title])
    with translation.override("en"):
        found = suggested(member, 99)
    assert {title for title, why in found.items() if "tastes like yours" in why[0]} == set(CIRCLES[0][6:])


def test_the_blend_outlives_changes_to_the_catalogue(members, ids, make_recipe, suggested):
    trained = current_blend()
    Recipe.objects.filter(title__in=["麻辣豆腐", "红烧豆腐"]).delete()
    make_recipe("葱爆牛肉", ["牛肉", "葱"], ["炒。"])
    rebuild()
    assert current_blend() is trained
    assert next(iter(found := suggested(members[2], 99))) == "清蒸牛肉"
    assert "葱爆牛肉" in found


@pytest.mark.parametrize(
    "spoil",
    [
        new_epoch,
        lambda: shutil.rmtree(model_store().folder),
        lambda: next(model_store().folder.glob("*/arrays.npy")).write_text(""),
    ],
)
def test_a_lost_damaged_or_foreign_blend_is_done_without_and_trained_again(members, member, suggested, spoil):
    spoil()
    assert current_blend() is None
    assert len(suggested(member)) == 10
    train(only_if_stale=True)
    assert current_blend()


def test_two_members_are_too_few_to_train_on(ids, member, make_member):
    for someone in (member, make_member("other")):
        rate(someone, ids["红烧虾"], 5)
    assert not is_stale()
    train()
    assert current_blend() is None


def test_every_kind_of_change_makes_the_blend_stale(members, ids, make_recipe):
    changes = [
        lambda: rate(members[0], ids["红烧虾"], 5),
        lambda: rate(members[0], ids["红烧虾"], None),
        lambda: Cooking.objects.first().delete(),
        lambda: make_recipe("葱爆牛肉"),
    ]
    for change in changes:
        assert not is_stale()
        change()
        assert is_stale()
        train()


def test_an_admin_adds_a_model_that_can_fold_in(members, admin_client, suggested):
    for name in ("svm", "als", "item-knn"):
        admin_client.post("/admin/recommender/extramodel/add/", {"name": name})
    assert [extra.name for extra in ExtraModel.objects.all()] == ["item-knn"]
    train(only_if_stale=True)
    assert "<code>item-knn</code></th>" in admin_client.get("/admin/recommender/extramodel/").text
    assert next(iter(suggested(members[0]))) == "麻辣豆腐"


def test_the_trainer_starts_one_training_after_a_change_and_then_rests(members, ids, monkeypatch):
    time, spawned = SimpleNamespace(now=0, exit_code=None), []
    process = SimpleNamespace(poll=lambda: time.exit_code)
    monkeypatch.setattr(trainer, "spawn_command", lambda *words: spawned.append(words) or process)
    background = trainer.Trainer(lambda: time.now)

    def started_by(now):
        time.now = now
        background.tick()
        return len(spawned)

    assert started_by(0) == 0
    rate(members[0], ids["红烧虾"], 5)
    assert [started_by(14), started_by(15), started_by(54)] == [0, 1, 1]
    time.exit_code = 1
    assert [started_by(55), started_by(254), started_by(255)] == [1, 1, 2]
