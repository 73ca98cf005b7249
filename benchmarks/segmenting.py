"""Measure the speed of segmenting against plain jieba.posseg in the same run, and the speed of reading lines."""

import gzip
import json
import logging
import os
import time
from collections.abc import Callable

import jieba.posseg

from benchmarks.harness import arguments
from food.lines.ingredients import read_line
from food.segment import Segmenter

JIEBA_STRIDE = 20  # jieba gets every twentieth text, to keep the run short
WORD_CLASSES = ("n", "v", "a")


def seconds(work: Callable[[str], object], texts: list[str]) -> float:
    """Return the processor time that the work takes on all the texts."""
    started = time.process_time()
    for text in texts:
        work(text)
    return time.process_time() - started


def characters_a_second(work: Callable[[str], object], texts: list[str]) -> float:
    return sum(map(len, texts)) / seconds(work, texts)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zhiwei.settings")
    from recipes.dictionary.shipped import shipped_lexicon

    shared = arguments(__doc__).parse_args().shared
    with gzip.open(shared / "data/zh/recipes.jsonl.gz", "rt", encoding="utf-8") as file:
        recipes = [json.loads(line) for line in file]
    texts = ["\n".join([recipe["title"], *recipe["ingredients"], *recipe["steps"]]) for recipe in recipes]
    lines = [line for recipe in recipes for line in recipe["ingredients"]]

    lexicon = shipped_lexicon()
    segmenter = Segmenter(lexicon)
    jieba.setLogLevel(logging.WARNING)
    jieba.initialize()
    theirs = characters_a_second(jieba.posseg.lcut, texts[::JIEBA_STRIDE])
    ours = characters_a_second(lambda text: segmenter.words(text, WORD_CLASSES), texts)
    print(f"jieba.posseg  {theirs:12,.0f} characters a second")
    print(f"Zhiwei        {ours:12,.0f} characters a second, {ours / theirs:.0f} times as fast")
    print(f"{len(lines):,} ingredient lines read in {seconds(lambda line: read_line(line, lexicon), lines):.1f} s")


if __name__ == "__main__":
    main()
