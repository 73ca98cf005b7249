"""Tests that ask for no database would fail on touching it."""

import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from recommender.engine.models import MODELS

KEYS = ["model", "mae", "rmse", "precision", "recall", "ndcg", "coverage", "novelty", "serendipity", "seconds"]
FILES = "--train train.csv --test test.csv"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    write("train.csv", "user,recipe,rating", "ann,tofu,5", "bo,tofu,3", "bo,fish,2")
    write("test.csv", "user,recipe,rating", "ann,fish,5", "newcomer,tofu,3")


def write(name, *lines):
    Path(name).write_text("\n".join(lines), "utf-8")


@pytest.fixture
def evaluate(capsys):
    def run(options=""):
        call_command("evaluate", "--json", *options.split())
        out, err = capsys.readouterr()
        return {line["model"]: line for line in map(json.loads, out.splitlines())}, err

    return run


def test_each_chosen_model_gets_a_line_with_null_for_what_does_not_apply(evaluate):
    lines, problems = evaluate(f"{FILES} --model item-mean --model popular")
    assert [[*line] for line in lines.values()] == [KEYS, KEYS]
    assert (lines["item-mean"]["mae"], lines["item-mean"]["rmse"]) == pytest.approx((2, 5**0.5))
    assert (lines["popular"]["rmse"], lines["popular"]["ndcg"]) == (None, 1)
    assert "Too little history" in problems


def test_every_model_is_judged_or_left_out_with_the_reason(evaluate):
    lines, problems = evaluate(FILES)
    assert set(MODELS) - set(lines) == {"kmeans", "content", "time-svd", "cdl"}
    assert "time-svd is left out. Needs dated ratings" in problems


def test_without_json_it_is_a_table(capsys):
    call_command("evaluate", *FILES.split(), "--model", "popular")
    header, line = (line.split() for line in capsys.readouterr().out.splitlines())
    assert (header, line[:4]) == (KEYS, ["popular", "-", "-", "0.1000"])


def test_the_test_files_strangers_are_newcomers_known_by_their_attributes(evaluate):
    rows = [f"{n},{dish},{5 if n % 2 == dish % 2 else 1}" for n in range(70) for dish in range(10)]
    write("train.csv", "user,recipe,rating", *rows[:600])
    write("test.csv", "user,recipe,rating", *rows[600:])
    write("users.csv", "user,region", *(f"{n},{'川粤'[n % 2]}" for n in range(70)))
    lines, problems = evaluate(f"{FILES} --users users.csv --model kmeans --model item-mean")
    assert lines["kmeans"]["rmse"] < 1.2 < lines["item-mean"]["rmse"] == pytest.approx(2)
    assert not problems


def test_recipes_give_the_text_and_widen_the_catalogue(evaluate):
    foods = {"tofu": "豆腐", "fish": "鲈鱼", "more-tofu": "豆腐", "more-fish": "鲈鱼"}
    write(
        "recipes.jsonl", *(json.dumps({"id": key, "title": food, "ingredients": [food]}) for key, food in foods.items())
    )
    assert evaluate(f"{FILES} --recipes recipes.jsonl --model content")[0]["content"]["coverage"] == 3 / 4


@pytest.mark.parametrize(("bad", "good"), [(-1, 1), (0, 1), (6, 10), (2.5, 4)])
def test_what_counts_as_liked_follows_the_files_scale(evaluate, bad, good):
    write("train.csv", "user,recipe,rating", f"ann,tofu,{good}", f"bo,fish,{bad}")
    write("test.csv", "user,recipe,rating", f"cy,tofu,{good}", f"cy,fish,{bad}")
    assert evaluate(f"{FILES} --model popular")[0]["popular"]["precision"] == 0.1


def test_a_test_that_repeats_the_training_pairs_is_pointed_out(evaluate):
    assert "3 of its pairs are also in" in evaluate("--train train.csv --test train.csv --model popular")[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--train train.csv", "both --train and --test"),
        ("--users users.csv", "both --train and --test"),
        ("--train train.csv --test absent.csv", "absent.csv"),
        ("--train train.csv --test bare.csv", "bare.csv"),
        (f"{FILES} --users users.csv", "users.csv: It lacks 3 of the 3 ids"),
        (f"{FILES} --recipes absent.jsonl", "absent.jsonl"),
        (f"{FILES} --model oracle", "invalid choice"),
        (f"{FILES} --scenario newcomers", "split already"),
        (f"{FILES} --seed -1", "negative"),
        (f"{FILES} --dashboard", "no other option"),
    ],
)
def test_bad_input_is_named(evaluate, options, cause):
    write("bare.csv", "user,recipe")
    write("users.csv", "user,age", "nobody,30")
    with pytest.raises(CommandError, match=cause):
        evaluate(options)


def test_an_empty_site_has_too_little_history(db, evaluate):
    lines, problems = evaluate()
    assert not lines
    assert "Too little history" in problems


def test_the_sites_own_history_is_split_by_the_seed(busy_site, evaluate):
    first, again, other = (evaluate(f"--model popular --model blend --seed {seed}")[0] for seed in (1, 1, 2))
    assert first["blend"]["ndcg"] > first["popular"]["ndcg"]
    assert first["blend"]["ndcg"] == again["blend"]["ndcg"] != other["blend"]["ndcg"]


def test_the_served_pipeline_is_judged_on_the_sites_history(busy_site, evaluate):
    figures = evaluate("--model popular --model for-you")[0]
    assert figures["for-you"]["ndcg"] > figures["popular"]["ndcg"]
