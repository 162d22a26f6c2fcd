"""Does what the studio's page asks for."""

from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent._driving.actions.steps import Expect, PressKey, Step, Type, Wake
from device_agent._driving.actions.validation import build
from device_agent._tools.studio import calls, gestures
from device_agent._tools.studio.areas import save_area
from device_agent._tools.studio.bench import Bench
from device_agent._tools.studio.claims import claims_about, try_claim
from device_agent._tools.studio.draft import Draft, Entry
from device_agent._tools.studio.page_data import (
    Data,
    flow_data,
    model_data,
    outcome_data,
    picture_data,
)
from device_agent._tools.studio.turns import Turns


class Studio:
    """Has a method for each call of the page. Only what touches the device waits its turn."""

    def __init__(self, bench: Bench, draft: Draft, turns: Turns) -> None:
        self._bench, self._draft, self._turns = bench, draft, turns

    def start(self, _: calls.Call) -> Data:
        bench = self._bench
        screens = [{"name": name, "drivable": it.drivable} for name, it in bench.screens.items()]
        return {"name": bench.name, "screens": screens, "first": bench.first} | self._flow()

    def picture(self, call: calls.Glance) -> Data:
        screen = self._bench.screen(call.screen)
        return self._turns.take(lambda: picture_data(screen, screen.glance(), has=call.has))

    def model(self, call: calls.Call) -> Data:
        screen = self._bench.screen(call.screen)
        known = screen.shown and screen.model_of(screen.shown)
        return model_data(known or screen.inspect(self._turns.take(screen.look)))

    def judge(self, call: calls.Claim) -> Data:
        return try_claim(self._bench.screen(call.screen), call.claim)

    def propose(self, call: calls.Selection) -> Data:
        screen = self._bench.screen(call.screen)
        return {"claims": claims_about(screen, screen.model_numbered(call.model), call.element)}

    def touch(self, call: calls.Touch) -> Data:
        bench, screen = self._bench, self._bench.screen(call.screen)
        recorded = self._turns.take(lambda: gestures.touched(bench.context(screen), screen, call))
        return self._do(*recorded, record=call.record)

    def type(self, call: calls.Typing) -> Data:
        bench, screen = self._bench, self._bench.screen(call.screen)
        is_known = bench.holds_secret(call.text)
        recorded = self._turns.take(
            lambda: gestures.typed(bench.context(screen), screen, call, is_known=is_known)
        )
        return self._do(*recorded, record=call.record)

    def key(self, call: calls.Key) -> Data:
        screen = self._bench.screen(call.screen)
        self._turns.take(lambda: self._bench.context(screen))
        kind, argument = (Wake, "") if call.key == "wake" else (PressKey, call.key)
        step = build(kind, {kind.verb: argument, "display": screen.display})
        return self._do(step, record=call.record)

    def expect(self, call: calls.Claim) -> Data:
        if self._bench.holds_secret(call.claim):
            raise UsageError("that claim holds a secret, so it was not added")
        display = self._bench.screen(call.screen).display
        step = build(Expect, {"expect": call.claim, "display": display})
        # The screen is already as the user wants it, so there is nothing to wait for.
        at_once = step.model_copy(update={"wait": 0.0})
        self._draft.add(Entry(step, result=self._turns.take(lambda: self._bench.perform(at_once))))
        return self._flow()

    def play(self, call: calls.OneStep) -> Data:
        entry = self._draft.entry(call.step)
        entry.result = self._turns.take(lambda: self._bench.perform(entry.step))
        return self._flow() | outcome_data(entry.result)

    def rewind(self, _: calls.Call) -> Data:
        for number in self._draft.order:
            self._draft.entry(number).result = None
        return self._flow()

    def hide(self, call: calls.OneStep) -> Data:
        entry = self._draft.entry(call.step)
        if isinstance(entry.step, Type):
            entry.step, entry.result = entry.step.model_copy(update={"secret": True}), None
            self._bench.learn_secret(entry.step.type)
        return self._flow()

    def order(self, call: calls.Order) -> Data:
        self._draft.reorder(call.steps)
        return self._flow()

    def save(self, call: calls.Saving) -> Data:
        self._draft.save(Path(call.file.strip()).expanduser(), call.name.strip())
        return self._flow()

    def area(self, call: calls.Area) -> Data:
        screen, screens = self._bench.screen(call.screen), self._bench.screens.values()
        path = self._turns.take(lambda: save_area(screen, call, screens)).resolve()
        here = Path.cwd().resolve()
        return {"file": str(path.relative_to(here) if path.is_relative_to(here) else path)}

    def _do(self, step: Step, weakness: str = "", *, record: bool) -> Data:
        """Do a step. One that went wrong is recorded too, since it may have had its effect."""
        result = self._turns.take(lambda: self._bench.perform(step))
        if record:
            self._draft.add(Entry(step, weakness, result))
        return self._flow() | outcome_data(result)

    def _flow(self) -> Data:
        return {"flow": flow_data(self._draft)}
