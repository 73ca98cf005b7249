"""Group the pieces of an ingredient line into ingredients, each with its name, amount and notes.

The pieces come from tokens.py. A phrase is either a name or a *remark*, such as 可以不放, which goes into the notes.
"""

import re
from dataclasses import dataclass, field

from food.lexicon import Lexicon
from food.lines.amounts import Amount, whole_amount
from food.lines.modifiers import HOLDS_REMARK, IS_SENTENCE, OPENS_REMARK, WORDS
from food.lines.names import Name, are_related, names_nothing, read_name, sounds_like_remark
from food.lines.tokens import Kind, Piece

Span = tuple[int, int]

AROUND_NOTES = " \n,，;；:：-()（）[]【】「」{}"
# This matches a unit, or the letter of a group, that is left over before a name.
_STRAY = re.compile("[克勺片个只根朵块颗瓣粒条a-e]")
_IN_ASIDE = re.compile("[^,;()\\[\\]【】]+")
_INTRODUCING = re.compile("(?:[放用加切秤称取入]了?|超过|容量|的)$")
# This matches an amount with a mistyped or odd unit, such as 2汤驰, 400功克 or 撒3下.
_GARBLED_AMOUNT = re.compile(r"(?:[撒洒]?[0-9][0-9.~/-]{0,6}|一)\w{1,3}")
_LIST_MARKS = ("、", ",", ";", "。")


@dataclass
class Draft:
    """A draft collects the spans of a line that belong to one ingredient."""

    name: Span | None = None
    amount: Amount | None = None
    notes: list[Span] = field(default_factory=list)
    has_food: bool = False
    stray_unit: str = ""  # This is a unit that stands before the name, as 克 does in 克盐5.


class IngredientAssembler:
    """This class reads the pieces of one line from left to right, and gives each to its ingredient."""

    def __init__(self, text: str, normalised: str, lexicon: Lexicon) -> None:
        self.text, self.normalised, self.lexicon = text, normalised, lexicon
        self._drafts = [Draft()]
        self._mark = ""  # This is the latest punctuation mark since the last name, if there is one.
        self._remark_end = -1  # A piece that starts here continues the remark: 我用的是40克的鸡蛋.
        self._follows_remark = False  # This says whether the last phrase was a remark on a known food.

    def drafts(self, pieces: list[Piece]) -> list[Draft]:
        """Return a draft for each ingredient of the line. One without a name holds only an amount or nothing."""
        pieces = self._without_labels(pieces)
        for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
            notes = self._drafts[-1].notes
            if piece.kind is Kind.MARK:
                self._mark = self.normalised[piece.end - 1]
            elif piece.start == self._remark_end:
                notes[-1], self._remark_end = (notes[-1][0], piece.end), piece.end
            elif piece.amount:
                self._add_amount(piece.amount, following)
            elif piece.kind is Kind.PHRASE:
                self._add_phrase(piece.start, piece.end, counted=following is not None and following.amount is not None)
            else:
                notes.append((piece.start, piece.end))
        self._share_amounts()
        for draft in self._drafts:
            draft.name = draft.name or self._name_from_unit(draft) or self._name_from_notes(draft)
            draft.amount = draft.amount or self._amount_from_notes(draft)
        return self._drafts

    def name(self, start: int, end: int) -> Name:
        """Return the reading of a span of the line as a name."""
        return read_name(self.normalised[start:end], self.lexicon)

    # What a phrase is

    def _without_labels(self, pieces: list[Piece]) -> list[Piece]:
        """Return the pieces without those that name a part of the dish, as 油皮 does in 油皮:面粉100克."""
        if ":" not in self.normalised:
            return pieces
        labels = set()
        for place, piece in enumerate(pieces):
            if place and self.normalised[piece.start : piece.end] == ":" and pieces[place - 1].kind is Kind.PHRASE:
                after = (other for other in pieces[place + 1 : place + 3] if other.kind is not Kind.AMOUNT)
                if self._is_food(next(after, None)):
                    labels.add(place - 1)
        return [piece for place, piece in enumerate(pieces) if place not in labels]

    def _is_food(self, piece: Piece | None) -> bool:
        if piece is None or piece.kind is not Kind.PHRASE:
            return False
        return bool(self.name(piece.start, piece.end).foods) and not self._opens_remark(piece.start)

    def _opens_remark(self, start: int) -> bool:
        return OPENS_REMARK.match(self.normalised, start) is not None and not any(
            found.start == 0 and found.food.edible
            for found in self.lexicon.find_normalised(self.normalised[start : start + 6])
        )

    def _is_remark(self, start: int, end: int, *, counted: bool) -> bool:
        """Return whether a phrase is a remark and not a name. It is `counted` if an amount follows it."""
        name, opens = self.name(start, end), self._opens_remark(start)
        if self._drafts[-1].has_food and not name.foods and self._extends_remark(start, end, counted=counted):
            return True
        if not name.mentions and name.understood:
            if self._mark in _LIST_MARKS:
                return names_nothing(self.normalised[start:end])
            return self._drafts[-1].name is None or sounds_like_remark(self.normalised[start:end])
        if self._drafts[-1].name is None or self._mark == "、":
            return opens and not name.foods
        if opens or (not name.understood and HOLDS_REMARK.search(self.normalised, start, end)):
            return True
        return self._drafts[-1].has_food and self._says_more(start, end, counted=counted)

    def _extends_remark(self, start: int, end: int, *, counted: bool) -> bool:
        """Return whether a phrase without a food is the a of 糯米粉 a, a garbled amount, or more of a remark."""
        phrase = self.normalised[start:end]
        if phrase.endswith(WORDS["mixture_endings"]):
            return False
        if len(phrase) == 1 and phrase.isascii():
            return True
        if not (self._mark or self._drafts[-1].amount or counted):
            return _GARBLED_AMOUNT.fullmatch(phrase) is not None
        return self._follows_remark and self._mark == "," and not counted

    def _is_alternative(self, draft: Draft, start: int, end: int) -> bool:
        """Return whether a name offers a related food with an amount of its own: 干木耳 20g / 湿木耳 120g."""
        if not (draft.name and draft.amount and draft.has_food and draft.name[1] <= draft.amount.span[0]):
            return False
        if self.normalised[draft.amount.reach[1] : start].strip() != "/":
            return False
        foods = self.name(start, end).foods
        return bool(foods) and are_related(self.name(*draft.name).foods[-1], foods[-1])

    def _says_more(self, start: int, end: int, *, counted: bool) -> bool:
        """Return whether a phrase only says more about the food before it, as 剁成蒜蓉 does after 蒜 5颗."""
        name = self.name(start, end)
        if name.foods:
            last = self._drafts[-1].name
            return last is not None and not counted and name.foods == self.name(*last).foods
        if name.understood and all(mention.food.assumed for mention in name.mentions):
            return not (counted and self._mark)  # In 盐，牙签5根, the 牙签 is an ingredient of its own.
        return not counted and IS_SENTENCE.match(self.normalised, start, end) is not None

    def _translates(self, draft: Draft, start: int, end: int) -> bool:
        """Return whether a phrase repeats the draft's food in the other language: 面粉 flour."""
        if not draft.name or self._mark or self.normalised[start].isascii() == self.normalised[draft.name[0]].isascii():
            return False
        return draft.has_food and self.name(*draft.name).foods == self.name(start, end).foods

    def _trimmed(self, start: int, end: int) -> Span:
        """Return a name's span without a stray unit before it (克盐) or a remark joined to it (辣椒可以不放)."""
        mentions, understood, *_ = self.name(start, end)
        if not mentions:
            return start, end
        if self.normalised[start] == "的" and mentions[0].start:
            return self._trimmed(start + 1, end)
        after = start + mentions[0].end
        if not understood and OPENS_REMARK.match(self.normalised, after, end) and self.normalised[after] != "或":
            end = after
        return start + (mentions[0].start == 1 and _STRAY.match(self.normalised, start) is not None), end

    def _start_of_name(self, start: int, end: int) -> int:
        """Return where the name begins in a phrase that has a remark in place of an amount: 越多越好芝士."""
        mentions = self.name(start, end).mentions
        food = next((mention for mention in mentions if mention.food.edible), None)
        remarks = [mention for mention in mentions if food and mention.end <= food.start and mention.food.assumed]
        if not food or not remarks or self.normalised[start].isascii():
            return start
        return start + food.start if self.name(start + remarks[-1].end, start + food.end).understood else start

    def _introduces(self, phrase: Span, amount: Amount) -> bool:
        """Return whether a phrase only leads up to the amount, as 这次用了 does in 这次用了7只虾."""
        return phrase[1] == amount.reach[0] and _INTRODUCING.search(self.normalised, *phrase) is not None

    def _continues(self, name: Span, draft: Draft, start: int) -> bool:
        """Return whether the phrase at `start` continues a name, as a food does its brand or an alternative."""
        if start - name[1] > 4 or self._mark or (draft.amount and draft.amount.span[0] >= name[1]):
            return False
        between = self.normalised[name[1] : start].strip()
        return between in ("/", "或", "或者", "or") or (not between and not draft.has_food)

    # Adding to the drafts

    def _add_phrase(self, start: int, end: int, *, counted: bool) -> None:
        draft = self._drafts[-1]
        is_plain = (food := self.lexicon.names.get(self.normalised[start:end])) is not None and food.edible
        is_restated = self._translates(draft, start, end) or self._is_alternative(draft, start, end)
        if is_restated or (not is_plain and self._is_remark(start, end, counted=counted)):
            draft.notes.append((start, end))
            self._follows_remark = draft.has_food and self._opens_remark(start)
            self._remark_end = end if draft.name and self._opens_remark(start) else -1
            return
        opening, first = start, start if is_plain else self._start_of_name(start, end)
        start, name_end = (start, end) if is_plain else self._trimmed(first, end)
        if draft.name and not self._continues(draft.name, draft, start):
            self._drafts.append(draft := Draft())
        draft.stray_unit = draft.stray_unit or self.text[first:start].strip("的abcdeABCDE")
        draft.name = draft.name[0] if draft.name else start, name_end
        draft.has_food |= is_plain or bool(self.name(start, name_end).foods)
        draft.notes += [span for span in ((opening, first), (name_end, end)) if span[0] < span[1]]
        self._mark, self._follows_remark = "", False

    def _add_amount(self, amount: Amount, following: Piece | None) -> None:
        draft = self._drafts[-1]
        if draft.name and not draft.has_food and self._introduces(draft.name, amount) and self._is_food(following):
            draft.notes.append(draft.name)
            draft.name = None
        elif draft.name and (draft.amount or self._mark not in ("", ":")) and self._is_food(following):
            self._drafts.append(draft := Draft())
        if draft.amount and (draft.amount.quantity is not None or amount.quantity is None):
            draft.notes.append(amount.reach)
            return
        draft.amount = amount if amount.unit or amount.quantity is None else amount._replace(unit=draft.stray_unit)
        if amount.quantity is None:
            draft.notes.append(amount.span)
        elif (opening := self.normalised.find("(", *amount.span)) >= 0:
            draft.notes.append((opening, self.normalised.index(")", opening)))

    def _share_amounts(self) -> None:
        """Give an amount with 各 to its neighbours that have none: before it in 葱、姜各10克, after in 各10克葱、姜."""
        for drafts, leading in ((self._drafts, True), (self._drafts[::-1], False)):
            shared = None
            for draft in drafts:
                if draft.amount is None:
                    draft.amount = shared
                    if shared and shared.quantity is None:
                        draft.notes.append(shared.span)
                elif draft.name:
                    stands_first = draft.amount.span[0] < draft.name[0]
                    shared = draft.amount if draft.amount.each and stands_first == leading else None

    # Filling what is missing

    def _name_from_unit(self, draft: Draft) -> Span | None:
        """Return the span of a unit that is really the name, as in "4 cloves", and take it out of the amount."""
        if not (amount := draft.amount) or not amount.unit.isascii() or not self.lexicon.food(amount.unit):
            return None
        start, end = amount.span
        draft.amount = amount._replace(unit="", span=(start, end - len(amount.suffix)), suffix="")
        return end - len(amount.unit), end

    def _name_from_notes(self, draft: Draft) -> Span | None:
        """Return the span of an aside that is really the name, as in 【鸡蛋】2个, and take it out of the notes."""
        for start, end in draft.notes:
            inner = self.text[start:end].strip(AROUND_NOTES).strip()
            if inner and (draft.amount is None or draft.amount.span[0] != start):
                draft.notes.remove((start, end))
                first = self.text.index(inner, start)
                return first, first + len(inner)
        return None

    def _amount_from_notes(self, draft: Draft) -> Amount | None:
        """Return the amount that an aside is, as in 大葱(15克), or that a part of it is, as in 黄瓜(可选,30克)."""
        for start, end in (note for note in draft.notes if not self.normalised[note[0]].isalnum()):
            parts = [part.span() for part in _IN_ASIDE.finditer(self.normalised, start, end)]
            for first, last in parts:
                if (amount := whole_amount(self.text[first:last], first)) and amount.quantity is not None:
                    if len(parts) == 1:
                        draft.notes.remove((start, end))
                    return amount
        return None
