"""Remove the words with which people turn a search into a question, such as 怎么做 and 家里只有."""

import re

_VERB = "(?:制作|烹饪|[做炒炖煮蒸烧烤煎炸熬煲拌腌卤焖烙烩煨弄包吃切洗剥发和泡调配]|处理|保存)"
_QUESTION = re.compile(
    rf"""
    ^(?:请问|请教|求)?(?:今天|今晚|晚上|中午)?(?:我?[想要][吃喝做学]点?|教我做?|(?:我|家里|冰箱里?)[只还]?[有剩]|只[有剩]|有没有|有(?:什么|啥|哪些)|推荐)?
      (?:在家)?(?:怎么样?|怎样|如何|咋)?(?:在家|才能)?(?:做出?|制作|自制)?(?:一[道个份碗些])?(?:好吃的)?
    | (?:应该|该|要|是|可以|能|在家)?(?:怎么样?|怎样|如何|咋)(?=.)(?:{_VERB}.*|.$)
    | (?:需要|要|得|一般要?)?(?:{_VERB}|[放加用])?(?:多久|多长时间|多少|几分钟|几度|哪[个种里]).*
    | (?:可以|能|适合|需要|要|先)?(?:{_VERB}|[放加用])?[点些]?(?:什么|啥|哪些).*
    | 的?(?:最?(?:家常|正宗|简单|详细|好吃)的?)*(?:做法|制作方法|制作|吃法|烧法|教程|食谱|菜谱|配方|步骤|方法)
      (?:大全|步骤|视频|窍门|图解|有哪些|是什么)*
    | 的菜$ | 推荐$ | 好吃吗? | [呢吗啊呀]$
    | \b(?:how\ (?:to|do\ (?:i|you))\ (?:make|cook)|what\ (?:can\ i|to)\ (?:make|cook)(?:\ with)?
      |recipes?(?:\ for)?|dish(?:es)?$)\b
    """,
    re.VERBOSE,
)
_AT_HOME = re.compile(
    r"""
    (?:我们?)?(?:(?:家里|家中|冰箱里?|手头|厨房里?)面?(?:现在)?[只仅就还]?|[只仅就还])(?:剩下?|有)了?
    | \b(?:i\ |we\ )?(?:(?:only|just)\ have|have\ (?:only|just)|all\ i\ have\ is)\b
    """,
    re.VERBOSE,
)


def after_at_home(text: str) -> str:
    """Return what follows an opening such as 家里只有 or "I only have", or "" if the text has none."""
    opening = _AT_HOME.match(text)
    return text[opening.end() :] if opening else ""


def without_question(text: str) -> str:
    """Return what a question asks about: 红烧肉 for 红烧肉怎么做. A text that is only a question is returned whole."""
    return _QUESTION.sub(" ", text).strip(" ?!。,") or text
