"""These tests put the pieces of text that a picture holds back into lines."""

from recipes.formats.pictures import Box, lines_of_boxes


def box(text, left, top):
    return Box(text, left, top, left + 30 * len(text), top + 30)


def test_boxes_side_by_side_make_one_line_in_any_order():
    boxes = [box("2个", 600, 98), box("盐", 20, 150), box("鸡蛋", 20, 102)]
    assert lines_of_boxes(boxes) == ["鸡蛋 2个", "盐"]


def test_only_a_line_that_reaches_the_margin_goes_on_below():
    texts = ["锅里放油烧热以后倒入切好的五花", "肉炒香", "加水没过", "盖上锅盖用小火慢慢地炖一小时。", "收汁"]
    boxes = [box(text, 20, 40 * place) for place, text in enumerate(texts)]
    assert lines_of_boxes(boxes) == [texts[0] + texts[1], *texts[2:]]
