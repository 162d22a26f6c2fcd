"""Keys and text. No keyboard is ever installed or switched."""

import re
import shlex
from functools import partial

from device_agent._core.observation import Observation
from device_agent._core.source import Node
from device_agent._devices.adb.errors import AutomationUnavailable
from device_agent._driving.actions import steps
from device_agent._driving.actions.delivery import (
    OutcomeUnknown,
    act,
    await_effect,
    inject,
    send,
    watch,
)
from device_agent._driving.actions.hierarchy_search import HierarchySearch
from device_agent._driving.actions.keys import key_code
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken
from device_agent._driving.actions.touch import tap_target
from device_agent_protos.causes import Cause
from device_agent_protos.retry import Effect

_KEYS = {"\n": "KEYCODE_ENTER", "\t": "KEYCODE_TAB"}
_FOCUSED = {"mask": 131072, "childOrSibling": [], "childOrSiblingSelector": [], "focused": True}
# Quoted twice over, this still fits the oldest adbd's packet.
_CHUNK_CHARS = 200
_ANDROID_8 = 26


def press_key(context: StepContext, step: steps.PressKey) -> None:
    before = context.look(hierarchy=False)
    press = partial(inject, context, " ".join(["keyevent", *[key_code(step.key)] * step.times]))
    if step.times == 1:
        act(context, before, press)
    else:
        # After a lost reply, a changed screen would not tell how many arrived.
        press()
        await_effect(context, before)


def type_text(context: StepContext, step: steps.Type) -> None:
    pieces = [piece for piece in re.split(r"([\n\t])", re.sub(r"\r\n?", "\n", step.type)) if piece]
    if context.display.pixels_only and not all(map(_has_keys, pieces)):
        reason = "text outside ASCII is typed through uiautomator2, which --no-hierarchy forbids"
        raise broken(reason, Cause.UNSUPPORTED)
    if step.into:
        tap_target(context, step.into, wait_s=steps.DEFAULT_WAIT_S)
    for piece in pieces:
        before = context.look()
        if piece in _KEYS:
            act(context, before, partial(inject, context, f"keyevent {_KEYS[piece]}"))
        else:
            _enter(context, before, piece)


def _enter(context: StepContext, before: Observation, text: str) -> None:
    field = HierarchySearch(before).focused_field()
    try:
        if _has_keys(text):
            for chunk in _chunks(text):
                inject(context, f"text {shlex.quote(chunk)}")
        else:
            _set_text(context, field, text)
    except OutcomeUnknown:
        # Part of it may have arrived, so only the field itself can tell.
        watch(context, before)
        if not _gained(field, HierarchySearch(context.look()).focused_field(), text):
            raise
        context.note("the reply was lost, but the field holds the text; not repeated")
        return
    await_effect(context, before)
    if not _has_keys(text):
        now = HierarchySearch(context.look()).focused_field()
        if now and not now.password and not _gained(field, now, text):
            raise broken("the focused field did not take the text")


def _has_keys(text: str) -> bool:
    return text in _KEYS or (text.isascii() and text.isprintable())


def _chunks(text: str) -> list[str]:
    """`input text` reads `%s` as a space and has no escape, so a literal one is sent in halves."""
    return [
        part[at : at + _CHUNK_CHARS].replace(" ", "%s")
        for part in re.split(r"(?<=%)(?=s)", text)
        for at in range(0, len(part), _CHUNK_CHARS)
    ]


def _set_text(context: StepContext, field: Node | None, text: str) -> None:
    """setText replaces, so it serves where the field's text is known; else the clipboard does."""

    def call(method: str, params: object, effect: Effect) -> object:
        return send(
            context, lambda: context.link.automation.call(method, params, context.deadline), effect
        )

    if field is None and context.look().hierarchy:
        raise broken("no text field has the focus; tap one first, or name it with into")
    try:
        held = _known_text(context, field)
        if held is None:
            call("setClipboard", [None, text], Effect.IDEMPOTENT)
            call("pasteClipboard", {}, Effect.SIDE_EFFECT)
        elif call("setText", [_FOCUSED, held + text], Effect.SIDE_EFFECT) is False:
            raise broken("the focused field refused the text")
    except AutomationUnavailable as error:
        reason = f"text outside ASCII is typed through uiautomator2, and {error}"
        raise broken(reason, error.cause) from error


def _known_text(context: StepContext, field: Node | None) -> str | None:
    if field is None:
        return None
    if not _content(field):
        return ""
    # Dumps mask passwords and emoji, and before Android 8 a hint passes for text.
    is_masked = field.password or ".." in field.text or "??" in field.text
    is_old = context.persist(lambda: context.link.sdk(context.deadline)) < _ANDROID_8
    return None if is_masked or is_old else field.text


def _content(field: Node) -> str:
    return "" if field.text == field.hint else field.text


def _gained(before: Node | None, now: Node | None, text: str) -> bool:
    if before is None or now is None or now.password:
        return False
    as_dumped = re.sub("[\U00010000-\U0010ffff]", "..", text)
    return any(_content(now).count(t) > _content(before).count(t) for t in (text, as_dumped))
