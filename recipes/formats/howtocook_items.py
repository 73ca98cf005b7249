"""Read one item of a HowToCook list into the foods that it names, each with its amount and the author's remarks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from common.fixtures import any_of, word_lists
from food.lexicon import Food, Lexicon, Mention
from food.lines.amounts import Amount, bare_amount, find_amounts
from food.lines.ingredients import says_optional
from food.lines.modifiers import HOLDS_REMARK, NOTE_LABEL, OPENS_REMARK
from food.lines.names import are_related, read_name, split_list
from food.lines.rounding import for_cooking
from food.lines.units import unit_of
from food.text.normalise import HAN, normalise

WORDS = word_lists("howtocook")

_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*+\)?|\[[^\[\]]*\]")
_SEPARATOR = re.compile(r"(?<![0-9]),|,(?![0-9])|[;。、+—#\n]|\*(?=注)")
_OFFERS_ANOTHER = re.compile(" *(/|或者?) *")
_FILLER = re.compile(rf"{any_of(WORDS['fillers'])}(?=[ :：=0-9]|$|{any_of(WORDS['fillers'])})")
_FILLERS = re.compile(rf"^(?:[ :：=]|{_FILLER.pattern})+")
_NAME_END = re.compile(rf"{_FILLER.pattern}|{any_of(WORDS['name_ends'])}|[:=]")
_SPACED_NAME = re.compile(rf"(?:[^ :=]| +(?=或|/|or )|(?<=[或/]) +|(?<= or) |(?<=[a-z]) (?=[a-z{HAN}]{{2}}))+")
_SHARED_ENDING = re.compile(rf"(?<![{HAN}])([{HAN}])/(?=[{HAN}]([{HAN}]))")  # 料/黄酒
_FOR_ONE_PIECE = re.compile(rf"(?:每|单)[{HAN}]{{1,5}} ?$")
_ALSO_NEEDED = re.compile(r"(?P<purpose>[^,;]{0,8})另需 ?")
_PADDING = " :：=，,。*"


@dataclass
class ListedFood:
    """This is one food of the ingredient list. `foods` holds the alternatives of a name such as 料酒或啤酒."""

    name: str
    foods: tuple[Food, ...]
    amount: str = ""
    notes: list[str] = field(default_factory=list)
    group: str = ""
    is_optional: bool = False

    def line(self, lexicon: Lexicon) -> str:
        """Return the entry as an ingredient line, in which all that the author remarked stands in brackets."""
        notes = "，".join(dict.fromkeys(self.notes))
        if self.is_optional and not says_optional(notes, lexicon):
            notes = "，".join(filter(None, ("可选", notes)))
        return f"{self.name} {self.amount}".strip() + (f"（{notes}）" if notes else "")


class Clause(NamedTuple):
    """A clause is the part of an item between two punctuation marks.

    `bare` is its text with the brackets blanked out.
    """

    mark: str
    text: str
    bare: str
    asides: list[str]


def split_clauses(text: str, lexicon: Lexicon) -> list[Clause]:
    """Return the clauses of an item. What follows an amount after / or 或 is an alternative, and a clause too."""
    text = _SHARED_ENDING.sub(lambda match: f"{word}/" if lexicon.food(word := match[1] + match[2]) else match[0], text)
    bare = _BRACKETS.sub(lambda match: " " * len(match[0]), normalise(text))
    offers = (_OFFERS_ANOTHER.match(bare, amount.reach[1]) for amount in find_amounts(bare, lexicon))
    cuts = [(*match.span(), match[0]) for match in _SEPARATOR.finditer(bare)]
    cuts += [(*match.span(1), "或") for match in offers if match and _foods_in(bare[match.end() :][:12], lexicon)]
    cuts.sort()
    clauses = []
    for (_, start, mark), (end, *_) in zip([(0, 0, ""), *cuts], [*cuts, (len(text), 0, "")], strict=True):
        if (part := text[start:end]).strip(_PADDING):
            spans = [match.span() for match in _BRACKETS.finditer(normalise(part))]
            asides = [_inside(part[first:last]) for first, last in spans]
            typed = "".join(" " if blank == " " else each for each, blank in zip(part, bare[start:end], strict=True))
            clauses.append(Clause(mark, part.strip(_PADDING), typed.strip(_PADDING), list(filter(None, asides))))
    return clauses


def read_item(clauses: list[Clause], lexicon: Lexicon) -> list[ListedFood]:
    """Return the foods of an item. Once a clause is a remark, the rest are too, whatever foods they speak of."""
    entries: list[ListedFood] = []
    is_remarking, ends_in_remark = False, bool(clauses and HOLDS_REMARK.search(normalise(clauses[-1].bare)))
    for clause in _joined(clauses, lexicon):
        entry = _read_clause(clause, lexicon)
        is_remarking |= bool(entries and entries[-1].amount) and ends_in_remark and not entry.amount  # 猪油、花生油都行
        if entries and (is_remarking := is_remarking or _is_remark(clause, entry, entries[-1], lexicon)):
            entries[-1].notes.append(("或" if clause.mark == "或" else "") + clause.text)
        else:
            entries.append(entry)
    for entry in entries:
        entry.is_optional = says_optional("，".join(entry.notes), lexicon)
    return _with_shared_amounts([part for entry in entries for part in _split_run(entry, lexicon)], clauses, lexicon)


def take_amount_from_notes(entry: ListedFood, lexicon: Lexicon) -> None:
    """Give an entry that has no amount the first one in its notes, as for `味精，不要放多，5g 即可`."""
    for note in entry.notes if not entry.amount else ():
        amounts = (each for each in _amounts_in(note, lexicon) if not _FOR_ONE_PIECE.search(note[: each.reach[0]]))
        is_of_another = any(each.start == 0 and each.food not in entry.foods for each in _foods_in(note, lexicon))
        if (amount := next(amounts, None)) and amount.quantity is not None and not is_of_another:
            if _measures_another(note, amount, entry.name, lexicon):
                return
            entry.amount = note[slice(*amount.span)]
            rest = _without(note, amount.reach) if _stands_apart(note, amount) else note
            notes = (rest if each is note else each for each in entry.notes)
            entry.notes = [each for each in notes if each and each not in WORDS["empty_notes"]]
            return
    if not entry.amount and entry.notes and entry.notes[0].isdigit():
        entry.amount = entry.notes.pop(0)


def further_amounts(entry: ListedFood, lexicon: Lexicon) -> Iterator[ListedFood]:
    """Yield an entry for an amount that a note asks for on top of the entry's own: 油炸另需 500 ml."""
    for place, note in enumerate(entry.notes):
        match = _ALSO_NEEDED.search(normalise(note))
        if match and (amount := next((a for a in _amounts_in(note, lexicon) if a.reach[0] == match.end()), None)):
            entry.notes[place] = _without(note, (match.start(), amount.reach[1])).strip("；;")
            yield ListedFood(entry.name, entry.foods, note[slice(*amount.span)], [f"{match['purpose']}用"], entry.group)


def _joined(clauses: list[Clause], lexicon: Lexicon) -> list[Clause]:
    """Join the clauses that make one name: 带脚、爪猪前肘, and the alternatives 料酒、朗姆酒或啤酒."""
    joined: list[Clause] = []
    for clause in clauses:
        if joined and clause.mark == "、" and not _amounts_in(joined[-1].bare, lexicon):
            last = joined[-1]
            before, after = _foods_in(last.bare, lexicon), _foods_in(clause.bare, lexicon)
            is_choice = bool(before and after) and "或" in clause.bare and are_related(before[0].food, after[0].food)
            if is_choice or (after and not before and _is_understood(last.bare, lexicon)):
                link = "或" if is_choice else ""
                bare, asides = last.bare + link + clause.bare, last.asides + clause.asides
                joined[-1] = Clause(last.mark, f"{last.text}、{clause.text}", bare, asides)
                continue
        joined.append(clause)
    return joined


def _is_remark(clause: Clause, entry: ListedFood, last: ListedFood, lexicon: Lexicon) -> bool:
    """Return whether a clause says more about the last food, rather than naming another."""
    folded = normalise(clause.bare)
    if clause.mark in ("或", "—", "#", "*", "。") or NOTE_LABEL.match(folded) or not folded:
        return True
    if clause.mark in ("、", "+"):
        return False
    if not entry.foods or not _is_understood(entry.name, lexicon) or OPENS_REMARK.match(folded):
        return True
    is_plain = len(entry.notes) == len(clause.asides) and not HOLDS_REMARK.search(normalise(entry.name))
    is_same = entry.foods == last.foods and "各" not in folded
    return is_same or not (
        clause.bare.startswith((entry.name[0], entry.amount or entry.name)) and (is_plain or entry.amount)
    )


def _read_clause(clause: Clause, lexicon: Lexicon) -> ListedFood:
    """Return a clause's name and amount, with whatever else it says as notes."""
    bare = clause.bare
    amounts = _amounts_in(bare, lexicon) or find_amounts(bare, lexicon)[:1]
    amount = next((each for each in amounts if each.quantity is not None), next(iter(amounts), None))
    start, end = _name_span(bare, find_amounts(bare, lexicon), lexicon)
    if amount and amount.span[0] >= end and _measures_another(bare, amount, bare[start:end], lexicon):
        amount = None
    amount = amount or bare_amount(normalise(bare[end:]).replace("=", " "), end)
    if amount and 0 < amount.reach[0] < start and "的" in bare[amount.reach[1] + 1 : start] + bare[start - 1]:
        amount = None  # it belongs to a description, as in 淹过鸡蛋 2 公分的冷水
    name, asides = re.sub(" */ *", "或", " ".join(bare[start:end].split())).strip(". "), list(clause.asides)
    name = name or (asides.pop(0) if asides else clause.text)
    foods = tuple(food for food in read_name(normalise(name), lexicon).choices if food.edible)
    return ListedFood(
        name, foods, bare[slice(*amount.span)] if amount else "", _rest(bare, (start, end), amount) + asides
    )


def _rest(bare: str, name: tuple[int, int], amount: Amount | None) -> list[str]:
    """Return what a clause says beside its name and amount. An amount inside a sentence stays in it."""
    spans = [name]
    if amount and len(_FILLERS.sub("", bare[name[1] : amount.reach[0]]).strip()) < 2:
        spans = sorted([name, amount.reach])
    gaps = zip([0, *(end for _, end in spans)], [*(start for start, _ in spans), len(bare)], strict=True)
    notes = (_FILLERS.sub("", bare[start:end]).strip(_PADDING).removesuffix("的") for start, end in gaps)
    return [" ".join(note.split()) for note in notes if len(note.strip()) > 1 and note not in WORDS["empty_notes"]]


def _name_span(bare: str, amounts: list[Amount], lexicon: Lexicon) -> tuple[int, int]:
    """Return the span of the words that name the food, which end at a space, an amount or a remark."""
    folded = normalise(bare)
    for amount in amounts:
        start, end = amount.reach
        folded = folded[:start] + "=" * (end - start) + folded[end:]
    mentions = _foods_in(folded, lexicon)
    described = [each for each in mentions if _is_described(folded, each, mentions, lexicon)]
    anchor = next(iter(described + mentions), None)
    runs = (run.span() for run in _SPACED_NAME.finditer(folded))
    start, end = next((run for run in runs if not anchor or run[1] > anchor.start), (0, 0))
    if anchor is None:
        return start, (cut.start() if (cut := _NAME_END.search(folded, start + 1, end)) else end)
    start = max(start, folded.rfind("的", 0, anchor.start) + 1) if described else start
    inside = {place for each in mentions for place in range(each.start, each.end)}
    ends = (place for place in range(anchor.end, end) if place not in inside and _ends_name(folded, place, mentions))
    return start, next(ends, end)


def _is_described(folded: str, mention: Mention, mentions: list[Mention], lexicon: Lexicon) -> bool:
    """Return whether a food closes a description that is no part of its name: 热干面特有的碱水面."""
    place = folded.rfind("的", max(mention.start - 3, 0), mention.start)
    if place < 0 or folded[mention.end :].strip(" =") or "或" in folded[:place]:
        return False
    return mention is not mentions[0] or not _is_understood(folded[: mention.end].strip(" ="), lexicon)


def _ends_name(folded: str, place: int, mentions: list[Mention]) -> bool:
    """Return whether a filler or a remark begins at a place. 或 begins a remark only if no food follows."""
    if folded.startswith(("或", "or "), place):
        return place >= mentions[-1].end
    return bool(_NAME_END.match(folded, place) or OPENS_REMARK.match(folded, place))


def _split_run(entry: ListedFood, lexicon: Lexicon) -> list[ListedFood]:
    """Return an entry for each food of a name such as 葱姜蒜. They share its amount, unless 各 gives it to each."""
    folded = normalise(entry.name)
    name = read_name(folded, lexicon)
    is_each = len(entry.foods) == 1 and name.understood and len(name.foods) > 1 and "和" in entry.name
    spans = split_list(folded, name.mentions, certain=is_each)
    if len(spans) < 2:
        return [entry]
    names = [entry.name[start:end] for start, end in spans]
    parts = [ListedFood(each, read_name(normalise(each), lexicon).choices[:1], "", list(entry.notes)) for each in names]
    for part in parts:
        part.is_optional = entry.is_optional
    _share_out(entry.amount, parts, lexicon)
    return parts


def _with_shared_amounts(entries: list[ListedFood], clauses: list[Clause], lexicon: Lexicon) -> list[ListedFood]:
    """Let the foods before 各 10g each have that amount, and those before 共 15 克 have a share of it."""
    if len(entries) > 1 and entries[-1].amount and (word := re.search("[各共]", clauses[-1].bare)):
        first = max((place + 1 for place, entry in enumerate(entries[:-1]) if entry.amount), default=0)
        if word[0] == "共":
            _share_out(entries[-1].amount, entries[first:], lexicon)
        for entry in entries[first:]:
            entry.amount = entry.amount or entries[-1].amount
    return entries


def _share_out(total: str, entries: list[ListedFood], lexicon: Lexicon) -> None:
    """Divide an amount evenly among the entries, since the author gave only their total."""
    amount = next(iter(_amounts_in(total, lexicon)), None)
    if amount and amount.quantity:
        for entry in entries:
            entry.amount = for_cooking(amount.quantity / len(entries), amount.unit) + amount.suffix


def _measures_another(text: str, amount: Amount, name: str, lexicon: Lexicon) -> bool:
    """Return whether an unrelated food follows an amount at once, as in 花椒 = 3 斤兔肉用一碗."""
    following = [each.food for each in _foods_in(text[amount.reach[1] :], lexicon) if each.start == 0]
    own = [each.food for each in _foods_in(name, lexicon)]
    return bool(following and own) and not any(are_related(following[0], food) for food in own)


def _amounts_in(text: str, lexicon: Lexicon) -> list[Amount]:
    """Return the amounts of a text, without lengths and numbers of people."""
    amounts = (each for each in find_amounts(text, lexicon) if not text.startswith("人", each.span[1]))
    return [each for each in amounts if unit_of(each.unit).name not in ("厘米", "人份")]


def _foods_in(text: str, lexicon: Lexicon) -> list[Mention]:
    return [mention for mention in lexicon.find(text) if mention.food.edible]


def _is_understood(name: str, lexicon: Lexicon) -> bool:
    return read_name(normalise(name), lexicon).understood


def _stands_apart(note: str, amount: Amount) -> bool:
    """Return whether an amount is a clause of its own within a note, so that the note reads well without it."""
    before, after = normalise(note[: amount.reach[0]]).rstrip(), normalise(note[amount.reach[1] :])
    return before[-1:] in ("", ",") and after[:1] in ("", ",", " ")


def _without(text: str, span: tuple[int, int]) -> str:
    return (text[: span[0]] + text[span[1] :]).strip(_PADDING)


def _inside(bracketed: str) -> str:
    """Return what stands in a pair of brackets, of which the closing one may be missing."""
    inner, folded = bracketed[1:], normalise(bracketed)
    is_closed = folded.count("(") + folded.count("[") == folded.count(")") + folded.count("]")
    return (inner[:-1] if is_closed else inner).strip(_PADDING)
