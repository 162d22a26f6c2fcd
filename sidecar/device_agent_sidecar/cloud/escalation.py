"""Asks an unsure model again: with the same prompt, then with criteria, then in simple parts."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from device_agent_protos.causes import Cause
from device_agent_protos.v1.cloud_pb2 import Attempt
from device_agent_protos.v1.verdict_pb2 import VERDICT_FAIL, VERDICT_INCONCLUSIVE, VERDICT_PASS
from device_agent_sidecar.cloud import prompts
from device_agent_sidecar.cloud.attempt_loop import AttemptLoop
from device_agent_sidecar.cloud.claim_prompt import ClaimPrompt
from device_agent_sidecar.cloud.model import Model
from device_agent_sidecar.cloud.questioning import Question
from device_agent_sidecar.cloud.replies import VerdictReply
from device_agent_sidecar.cloud.splitting import Split, split

WIRE_VERDICTS = {"pass": VERDICT_PASS, "fail": VERDICT_FAIL, "unsure": VERDICT_INCONCLUSIVE}
_PLAIN, _PLAIN_AGAIN, _CRITERIA, _PARTS = range(4)


@dataclass(frozen=True)
class Opinion:
    """A model's answer, with a verdict that already counts low confidence as `unsure`."""

    model: str
    verdict: str
    said: VerdictReply


def boxes_of(opinions: list[Opinion]) -> list[list[float]]:
    """Return all that some opinions relied on. If one names nothing, that is the whole screen."""
    named = [opinion.said.boxes for opinion in opinions]
    return [box for boxes in named for box in boxes] if all(named) else []


@dataclass
class PromptEscalation:
    """Asks about one claim, with a more detailed prompt after each doubt."""

    prompt: ClaimPrompt
    loop: AttemptLoop
    vary_prompt: bool = False
    doubts: list[Opinion] = field(default_factory=list)
    _level: int = _PLAIN
    _seed: int = 0

    def next_opinion(self, asked: Counter[str] | None = None) -> Opinion | None:
        """Return the first definite opinion, or None when no more attempts can be made."""
        while opinion := self._ask_at_level(asked):
            if opinion.verdict != "unsure":
                return opinion
            self.doubts.append(opinion)
            self._level += 1
        return None

    def change_prompt(self) -> None:
        """Vary the next prompt. At temperature 0 the same one would only echo the last vote."""
        self._level = _CRITERIA
        self._seed += 1

    def _ask_at_level(self, asked: Counter[str] | None) -> Opinion | None:
        if self._level == _PLAIN_AGAIN and self.vary_prompt:
            self._level = _CRITERIA
        claim = self.prompt.claim
        parts = split(claim) if self._level >= _PARTS else None
        if parts and len(parts.parts) <= self.loop.attempts_left:
            return self._ask_in_parts(parts, asked)
        return self._ask(f"The claim: {prompts.quoted(claim)}", asked)

    def _ask_in_parts(self, parts: Split, asked: Counter[str] | None) -> Opinion | None:
        """Three-valued logic, in code."""
        opinions = []
        for part in parts.parts:
            whole = f"For reference only, the tester wrote {prompts.quoted(self.prompt.claim)}."
            opinion = self._ask(
                f"{whole} Judge one part.\nThe claim: {prompts.quoted(part)}", asked
            )
            if opinion is None or opinion.verdict == parts.settled_by:
                return opinion
            opinions.append(opinion)
        weakest = min(opinions, key=lambda item: (item.verdict != "unsure", item.said.confidence))
        seen = " ".join(opinion.said.observation for opinion in opinions)
        said = weakest.said.model_copy(update={"observation": seen, "boxes": boxes_of(opinions)})
        return Opinion(weakest.model, weakest.verdict, said)

    def _ask(self, claim_line: str, asked: Counter[str] | None) -> Opinion | None:
        plain, close = (self._question(claim_line, closely=closely) for closely in (False, True))

        def call(model: Model, timeout_s: float, attempts: list[Attempt]) -> VerdictReply:
            # The last attempt is not spent on a prompt that has already left a doubt.
            last_chance = bool(self.doubts) and self.loop.attempts_left == 1
            question = close if self._level >= _CRITERIA or last_chance else plain
            return question(model, timeout_s, attempts)

        answer = self.loop.ask(call, asked=asked)
        return self._weigh(answer, self.loop.attempts[-1]) if answer else None

    def _question(self, claim_line: str, *, closely: bool) -> Question[VerdictReply]:
        criteria = f"{prompts.CRITERIA}\n" if closely else ""
        return Question(
            system=prompts.JUDGE,
            text=f"{self.prompt.briefing}{criteria}{claim_line}",
            images=partial(self.prompt.images, enlarged=closely),
            shape=VerdictReply,
            reminder=prompts.ONLY_AN_ANSWER,
            frame_hash=self.prompt.shown.digest,
            deadline=self.loop.deadline,
            seed=self._seed,
        )

    def _weigh(self, answer: VerdictReply, attempt: Attempt) -> Opinion:
        sure = answer.confidence >= self.loop.config.min_confidence
        verdict = answer.verdict if sure else "unsure"
        attempt.verdict = WIRE_VERDICTS[verdict]
        attempt.confidence = answer.confidence
        attempt.detail = answer.observation[:1000]
        if verdict == "unsure":
            attempt.cause = Cause.MODEL_UNSURE.to_wire()
        return Opinion(attempt.model, verdict, answer)
