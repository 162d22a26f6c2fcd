"""Charges for a word of the lexicon that looks like a part of a label."""

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.copied import CAPITAL_COST, begins_a_name
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.terminals import Sentence, is_plural

# For a capitalised word that a tester would seldom write so as a word of the grammar.
_COPIED_FACTOR = 4


def word_cost(sentence: Sentence, symbol: str, start: int, end: int) -> float:
    """Give the cost of reading some tokens as a word of a class."""
    cost, word = sum(sentence.costs[start:end]), Phrase(symbol, start, end)
    if symbol == "NOUN":
        # The nouns in "VIEW ITEMS" and in Rate this app已选中 were copied from the screen.
        copied = sentence.is_chinese and sentence.tokens[start].text.isascii()
        if cost or (copied and sentence.is_a("ALSO_A_NAME", word)):
            cost = max(cost, CAPITAL_COST)
    if start:
        return cost * (_COPIED_FACTOR if _is_plainly_copied(sentence, word) else 1)
    return cost + _opening_cost(sentence, word)


def _is_plainly_copied(sentence: Sentence, word: Phrase) -> bool:
    """Tell "Back to Top" and "… is After 5 minutes", which hold no place."""
    placed = sentence.is_a("IN", Phrase("", word.start - 1, word.start))
    seldom = word.name in ("ALL", "RELATION") or (placed and word.name in ("AREA", "SCREEN"))
    return seldom and sentence.tokens[word.start].text.istitle()


def _opening_cost(sentence: Sentence, word: Phrase) -> float:
    """Price the first word in "App Haptics is on", "Item 3 is selected" or "All docs is on"."""
    first, after = sentence.tokens[0], sentence.tokens[word.end : word.end + 1]
    if not (after and first.text[0].isupper()):
        return 0.0
    name, named = after[0].text, begins_a_name(after[0])
    if word.name == "ALL" and first.key == "all":
        return 2 * CAPITAL_COST * ((named or is_plural(name)) and _has_one_subject(sentence))
    if sentence.is_a("SORTS_A_NAME", word):
        return CAPITAL_COST * (named and (name.isdigit() or lexicon().knows(name)))
    if word.name == "RANK":
        return sentence.costs[0]
    return CAPITAL_COST * (named and word.name in ("NOUN", "GENERIC"))


def _has_one_subject(sentence: Sentence) -> bool:
    verbs = (at for at in range(len(sentence.tokens)) if sentence.is_grammar("BE", at))
    return sentence.is_grammar("IS", next(verbs, 0))
