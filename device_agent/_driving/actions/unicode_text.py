"""Enters text that `input text` has no keys for, through uiautomator2."""

from device_agent._core.source import Node
from device_agent._devices.adb.errors import AutomationUnavailable
from device_agent._driving.actions.delivery import inject, send
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken
from device_agent._driving.actions.users import display_user
from device_agent_protos.causes import Cause
from device_agent_protos.retry import Effect

# The bit that says that a selector has this key.
_MASKS = {"className": 0x10, "focused": 0x20000, "packageName": 0x80000, "resourceId": 0x200000}
_ANDROID_7, _ANDROID_8 = 24, 26


def enter_unicode(context: StepContext, field: Node | None, text: str) -> None:
    """setText replaces, so it serves where the field's text is known; else the clipboard does."""
    try:
        if field and _is_text_known(context, field):
            params = [_selector(field), field.content + text]
            if _call(context, "setText", params, Effect.SIDE_EFFECT) is False:
                raise broken("the focused field refused the text")
        else:
            _paste(context, text)
    except AutomationUnavailable as error:
        reason = f"text outside ASCII is typed through uiautomator2, and {error}"
        raise broken(reason, error.cause) from error


def _is_text_known(context: StepContext, field: Node) -> bool:
    """Dumps mask passwords and emoji, and before Android 8 a hint passes for text."""
    is_masked = field.password or ".." in field.text or "??" in field.text
    return not field.content or (not is_masked and context.sdk() >= _ANDROID_8)


def _selector(field: Node) -> dict[str, object]:
    """Every window has a focused view of its own, and setText taps the first match."""
    wanted = {
        "className": field.class_name,
        "focused": True,
        "packageName": field.package,
        "resourceId": field.resource_id,
    }
    given = {key: value for key, value in wanted.items() if value}
    mask = sum(_MASKS[key] for key in given)
    return {"mask": mask, "childOrSibling": [], "childOrSiblingSelector": [], **given}


def _paste(context: StepContext, text: str) -> None:
    if user := display_user(context):
        # The paste would give whatever that user copied last.
        raise broken(
            f"this text needs the clipboard, and that of user {user} cannot be set; "
            "empty the field, and type all of its text in one step",
            Cause.UNSUPPORTED,
        )
    _call(context, "setClipboard", [None, text], Effect.IDEMPOTENT)
    if context.sdk() >= _ANDROID_7:
        inject(context, "keyevent KEYCODE_PASTE")
    else:
        _call(context, "pasteClipboard", {}, Effect.SIDE_EFFECT)
    _call(context, "setClipboard", [None, ""], Effect.IDEMPOTENT)


def _call(context: StepContext, method: str, params: object, effect: Effect) -> object:
    automation = context.link.automation
    return send(context, lambda: automation.call(method, params, context.deadline), effect)
