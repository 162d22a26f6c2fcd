"""Finds where a message ends that a claim gives in bare words."""

from device_agent_sidecar.claims.terminals import Sentence
from device_agent_sidecar.claims.tokens import Shape

_BRACKETS = ("(", ")", "（", "）")
_BEGIN_A_STATEMENT = ("DET", "NO", "SCREEN", "VIEWER", "ASKS", "TELLS")
_VERBS = ("STOP", "SHOWS", "VISIBLE", "MODAL")


def end_of_message(sentence: Sentence, start: int) -> int:
    """Give the token after a message, which may hold any word: 提示车牌号或验证码为空."""
    for at, token in enumerate(sentence.tokens[start:], start):
        listing = token.text == "、" and sentence.tokens[at - 1].shape is Shape.HAN
        inner_mark = at > start and (listing or token.text in _BRACKETS)
        if token.shape not in (Shape.HAN, Shape.WORD) and not inner_mark:
            return at
        if sentence.is_grammar("ENDS_MESSAGE", at) and not _joins_words(sentence, at):
            return at
    return len(sentence.tokens)


def _joins_words(sentence: Sentence, at: int) -> bool:
    """Tell the "and" of "… all books and documents" from one that begins a statement."""
    rest = sentence.tokens[at + 1 :]
    plain = bool(rest) and all(one.text.islower() or one.text == "." for one in rest)
    begins = sentence.has_grammar(at + 1, at + 2, *_BEGIN_A_STATEMENT)
    has_a_verb = sentence.has_grammar(at + 1, len(sentence.tokens), *_VERBS)
    return sentence.tokens[at].key == "and" and plain and not (begins or has_a_verb)
