"""Asks a model for one sentence's entry, and keeps it, not approved, if every check agrees."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import ValidationError

from device_agent._checking.asker import cloud_options
from device_agent._checking.budget import RunBudget
from device_agent._checking.client import SidecarClient
from device_agent._checking.references import reference_names
from device_agent._checking.sentences import editing
from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._checking.sentences.entry import Entry
from device_agent._checking.sentences.vetting import advise, every_region, vet
from device_agent._checking.wire import verdict_from_wire
from device_agent._core.result import Verdict
from device_agent._core.settings import Settings
from device_agent._core.toml_file import explain
from device_agent._results.rejudge import put_claims
from device_agent._results.review.judged_screens import JudgedScreen, judged_screens
from device_agent._results.review.tickets import Tickets
from device_agent._tools.learning.faithfulness import losses
from device_agent_protos.clock import Deadline
from device_agent_protos.v1.judge_pb2 import Claim, JudgeRequest, LintResponse
from device_agent_protos.v1.rewrite_pb2 import RewriteRequest, RewriteResponse


@dataclass(frozen=True)
class Lesson:
    """What became of one sentence."""

    claim: str
    outcome: Literal["proposed", "refused", "declined", "skipped", "error"]
    """`refused` by a check; `declined` by the model, which saw no faithful rewrite."""
    reason: str
    means: str | None = None
    cloud_calls: int = 0


class Learner:
    """Proposes entries for the `claims.toml` of some settings."""

    def __init__(
        self, settings: Settings, sidecar: SidecarClient, tickets: Tickets, *, send_screen: bool
    ) -> None:
        self._settings = settings
        self._sidecar = sidecar
        self._tickets = tickets
        self._send_screen = send_screen
        self._budget = RunBudget(settings)
        self._regions = every_region(settings)
        vet(ClaimsFile.of(settings), settings, sidecar, self._deadline())

    def learn(self, sentence: str) -> Lesson | None:
        """Return None for a sentence that needs no model."""
        file = ClaimsFile.of(self._settings)
        if entries := file.covering(sentence):
            waiting = Lesson(sentence, "skipped", "its entry waits for approval", entries[0].means)
            return None if any(entry.approved for entry in entries) else waiting
        screens = judged_screens(self._tickets, self._settings.home, sentence.__eq__)
        if not screens and self._advice(sentence).local:
            return None
        reply = self._ask(sentence, screens)
        self._budget.charge(reply.attempts)
        lesson = self._weigh(sentence, reply, screens, file)
        return replace(lesson, means=reply.means or None, cloud_calls=len(reply.attempts))

    def lacks_a_meaning(self, sentence: str) -> bool:
        """Tell whether neither the pre-check nor any entry knows a sentence."""
        known = ClaimsFile.of(self._settings).covering(sentence)
        return not known and not self._advice(sentence).local

    def _ask(self, sentence: str, screens: list[JudgedScreen]) -> RewriteResponse:
        request = RewriteRequest(
            sentence=sentence,
            reference_names=reference_names(self._settings),
            region_names=self._regions,
            cloud=cloud_options(self._settings, self._budget),
        )
        # A claim that had a region showed its model no more than that.
        whole = [one for one in screens if not one.request.HasField("region")]
        if self._send_screen and whole:
            shown = max(whole, key=lambda screen: screen.verdict is Verdict.PASS)
            request.screen.frame.encoded = shown.png
        return self._sidecar.rewrite(request, self._deadline())

    def _weigh(
        self, sentence: str, reply: RewriteResponse, screens: list[JudgedScreen], file: ClaimsFile
    ) -> Lesson:
        if reply.cause or not reply.means:
            return Lesson(sentence, "error" if reply.cause else "declined", reply.reason)
        note = f"proposed by {reply.attempts[-1].model}; {_checked_on(screens)}"
        try:
            entry = Entry(says=sentence, means=reply.means, note=note)
        except ValidationError as error:
            return Lesson(sentence, "refused", explain(error.errors()[0], Entry))
        problems = list(losses(sentence, entry.means, self._advice(entry.means)))
        disagreements = (self._disagreement(entry, screen) for screen in screens)
        if problem := "; ".join(problems) or next(filter(None, disagreements), ""):
            return Lesson(sentence, "refused", problem)
        editing.add(file.path, entry)
        return Lesson(sentence, "proposed", _checked_on(screens))

    def _disagreement(self, entry: Entry, screen: JudgedScreen) -> str:
        """Judge an old screen with no model. Doubt is no agreement."""
        request = JudgeRequest(
            screen=screen.request.screen,
            references=screen.request.references,
            region=screen.request.region if screen.request.HasField("region") else None,
        )
        request.screen.frame.encoded = screen.png
        put_claims(request, [Claim(text=entry.says, means=entry.means)], self._settings)
        [result] = self._sidecar.judge(request, self._deadline()).results
        if (verdict := verdict_from_wire(result.verdict)) is screen.verdict:
            return ""
        said = f"{screen.by} said {screen.verdict} of {screen.where}"
        return f"{said}, where this gives {verdict}: {result.reason}"

    def _advice(self, claim: str) -> LintResponse.Advice:
        return next(advise([claim], self._regions, self._settings, self._sidecar))

    def _deadline(self) -> Deadline:
        return Deadline.after(self._settings.timeout)


def _checked_on(screens: list[JudgedScreen]) -> str:
    if not screens:
        return "there was no screen to check it on"
    verdicts = Counter(screen.verdict for screen in screens)
    passing, failing = verdicts[Verdict.PASS], verdicts[Verdict.FAIL]
    return f"it agrees on {passing} passing and {failing} failing screen{'s' * (failing != 1)}"
