"""The one path from claims to results, which every command and the Python API take."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from device_agent._checking.asker import Answer, Asker, Outcome, cloud_options
from device_agent._checking.budget import RunBudget
from device_agent._checking.client import SidecarClient
from device_agent._checking.concealer import Concealer
from device_agent._checking.inputs import Inputs
from device_agent._checking.options import CheckOptions, check_claims, check_models
from device_agent._checking.references import references_for
from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._checking.sources import open_video
from device_agent._checking.trail import Trail
from device_agent._checking.turns import CLAIMS_AT_ONCE, in_turns
from device_agent._checking.wire import fill_screen, reading_from_wire, result_from_wire
from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._core.observation import Observation
from device_agent._core.result import Result, Verdict
from device_agent._core.settings import Settings
from device_agent._core.source import Frame, Source
from device_agent._frames.normalise import Normaliser
from device_agent._profiles import Profile, choose_profile
from device_agent_protos.causes import Cause
from device_agent_protos.clock import SYSTEM_CLOCK, Deadline
from device_agent_protos.geometry import Box
from device_agent_protos.limits import MAX_CLAIMS_PER_REQUEST
from device_agent_protos.pictures import fill_wire
from device_agent_protos.v1.cloud_pb2 import CloudOptions, RetryStrategy
from device_agent_protos.v1.judge_pb2 import ClaimResult
from device_agent_protos.v1.screen_pb2 import Screen

if TYPE_CHECKING:
    from device_agent._checking.dumps import Dumps
    from device_agent._checking.feed import Feed
    from device_agent._checking.last_seconds import LastSeconds
    from device_agent._checking.look_maker import LookMaker
    from device_agent._checking.timeline import Timeline

__all__ = ["CheckOptions", "Checked", "Checker"]

_A_MODEL_MIGHT_KNOW = (Cause.UNPARSED_CLAIM, Cause.LOW_CONFIDENCE, Cause.WITNESSES_DISAGREE)


class Checked(NamedTuple):
    """A result, and what a recorder needs to write its evidence."""

    result: Result
    trail: Trail


class ClaimHistory(Protocol):
    """What earlier runs and people's decisions say about a claim."""

    def strategy(self, claim: str, assertion_id: str | None) -> RetryStrategy:
        """How models should be retried for this claim."""

    def is_decided(self, claim: str, trail: Trail) -> bool:
        """Whether a person's decision covers this claim on this screen."""


class Checker:
    """Judges claims about one source. It writes nothing: the caller records."""

    def __init__(
        self,
        source: Source,
        settings: Settings,
        *,
        sidecar: SidecarClient | None = None,
        history: ClaimHistory | None = None,
        budget: RunBudget | None = None,
        inputs: Inputs | None = None,
    ) -> None:
        """Whoever gives `inputs` records each action there, and stops the timeline in the end."""
        check_models(settings)
        self.source = source
        self.settings = settings
        self.sidecar = sidecar or SidecarClient(settings)
        self.budget = budget or RunBudget(settings)
        self.concealer: Concealer | None = None
        """Set by whoever can type a secret onto this source."""
        self._history = history
        self._inputs = inputs
        self._fitted: tuple[Profile, Normaliser] | None = None

    @cached_property
    def timeline(self) -> "Timeline":
        """The record of a live source, which lasts from one check to the next."""
        from device_agent._checking.timeline import Timeline

        inputs = self._inputs or Inputs()
        timeline = Timeline(self.source, inputs, self._look_maker, timeout_s=self.settings.timeout)
        # One check alone is over before a stream would be of use.
        timeline.video = open_video(self.source, self.settings) if self._inputs else None
        return timeline

    def last_seconds(self) -> "Callable[[], LastSeconds | None] | None":
        """For a trail: what makes the clip that ends now."""
        if not (self._fitted and self.source.traits.live):
            return None
        from device_agent._checking.last_seconds import last_seconds

        has_secrets = bool(self.concealer and self.concealer.is_needed)
        end_s = SYSTEM_CLOCK.now()
        return partial(
            last_seconds, self.timeline, self._fitted[1], end_s=end_s, has_secrets=has_secrets
        )

    @property
    def profile(self) -> Profile:
        """Captures a frame if none has been seen yet, since its size decides."""
        if self._fitted is None:
            deadline = Deadline.after(self.settings.timeout)
            return self._fit(self.source.grab(deadline), deadline)[0]
        return self._fitted[0]

    def check(
        self,
        claims: Sequence[str],
        options: CheckOptions | None = None,
        deadline: Deadline | None = None,
    ) -> list[Result]:
        """Judge claims. Trouble with the device or sidecar gives `error`s; bad input raises."""
        return [result for result, _ in self.check_with_trails(claims, options, deadline)]

    def check_with_trails(
        self,
        claims: Sequence[str],
        options: CheckOptions | None = None,
        deadline: Deadline | None = None,
    ) -> Iterator[Checked]:
        """Judge as `check` does, batch by batch, so that an interruption loses no record."""
        options = options or CheckOptions()
        check_claims(claims)
        one_by_one = self.settings.consented_models and not (options.wait_s or options.is_over_time)
        size = CLAIMS_AT_ONCE if one_by_one else MAX_CLAIMS_PER_REQUEST
        for first in range(0, len(claims), size):
            # The caller's deadline has been running since it began to open the source.
            given = deadline if first == 0 else None
            own = given or Deadline.after(options.time_allowed_s(self.settings))
            yield from self._check_together(claims[first : first + size], options, own)

    def observe(self, deadline: Deadline, *, hierarchy: bool = True) -> Observation:
        """The screen once it has settled, or marked as unsettled if it never does."""
        if not self.source.traits.live:
            return self._still(deadline, hierarchy=hierarchy)
        with self._feed(deadline) as feed:
            return feed.settled(hierarchy=hierarchy)

    def glance(self, deadline: Deadline) -> Observation:
        """The screen as it is now, settled or not, and without its hierarchy."""
        if not self.source.traits.live:
            return self._still(deadline, hierarchy=False)
        with self._feed(deadline) as feed:
            return feed.observation(feed.first, hierarchy=False)

    def preview(self, claims: Sequence[str], seen: Observation, deadline: Deadline) -> list[Result]:
        """What the pre-check alone makes of one look. Nothing is watched, so this is no test."""
        check_claims(claims)
        asker = self._asker(claims, CheckOptions(), deadline)
        answers = map(_with_one_frame_only, asker.ask(seen, claims, models=False))
        return [result_from_wire(c, a.result, seen) for c, a in zip(claims, answers, strict=True)]

    def forget_profile(self) -> None:
        """Read the profile again at the next frame, since its file has changed."""
        # The looks so far were made by the old profile, without its new redactions.
        if timeline := vars(self).pop("timeline", None):
            timeline.stop()
        vars(self).pop("_dumps", None)
        self._fitted = None

    def screen(self, observation: Observation) -> Screen:
        """An observation as the sidecar takes it."""
        screen = Screen()
        fill_screen(screen, observation, compress=self.sidecar.is_remote)
        fill_wire(screen.frame, observation.view.pixels, compress=self.sidecar.is_remote)
        return screen

    def cloud_options(self) -> CloudOptions:
        """The models, context and remaining budget for a request."""
        return cloud_options(self.settings, self.budget)

    def _asker(self, claims: Sequence[str], options: CheckOptions, deadline: Deadline) -> Asker:
        sentences = None if options.reads else ClaimsFile.of(self.settings)
        meanings = sentences.meanings_of(claims).values() if sentences else ()
        return Asker(
            sidecar=self.sidecar,
            settings=self.settings,
            options=options,
            budget=self.budget,
            deadline=deadline,
            strategies={claim: self._strategy(claim, options) for claim in claims},
            references=references_for([*claims, *meanings], self.settings),
            sentences=sentences,
            is_decided=self._history.is_decided if self._history and not options.reads else None,
        )

    def _check_together(
        self, claims: Sequence[str], options: CheckOptions, deadline: Deadline
    ) -> list[Checked]:
        began_s = deadline.clock.now()
        asker = self._asker(claims, options, deadline)
        try:
            judge = self._judge_live if self.source.traits.live else self._judge_still
            outcomes = judge(claims, asker)
        except UsageError:
            raise
        except DeviceAgentError as error:
            outcomes = [Outcome(_error(error))] * len(claims)
        elapsed_ms = round((deadline.clock.now() - began_s) * 1000)
        return [
            self._finish(claim, outcome, options, elapsed_ms)
            for claim, outcome in zip(claims, outcomes, strict=True)
        ]

    def _judge_still(self, claims: Sequence[str], asker: Asker) -> list[Outcome]:
        if asker.options.is_over_time:
            raise UsageError("one picture cannot show that a claim holds; use a device or a camera")
        observation = self._still(asker.deadline, hierarchy=True)
        answers: list[Answer] = []
        for turn in in_turns(claims, asker.deadline):
            try:
                answers += asker.ask(observation, turn, models=True)
            except UsageError:
                raise
            except DeviceAgentError as error:
                # A slow claim costs the later ones nothing, but a broken sidecar ends them all.
                lost = turn if error.cause is Cause.DEADLINE else claims[len(answers) :]
                request = asker.request(observation, lost)
                answers += [Answer(_error(error).result, observation, request)] * len(lost)
            if len(answers) == len(claims):
                break
        return [Outcome(_with_one_frame_only(answer)) for answer in answers]

    def _judge_live(self, claims: Sequence[str], asker: Asker) -> list[Outcome]:
        from device_agent._checking.watch import Watch

        with self._feed(asker.deadline) as feed:
            return Watch(feed, asker, self.profile.settle).run(claims)

    def _still(self, deadline: Deadline, *, hierarchy: bool) -> Observation:
        frame = self.source.grab(deadline)
        profile, normaliser = self._fit(frame, deadline)
        view = normaliser.view(frame)
        found = self.source.hierarchy(deadline) if hierarchy and not profile.no_hierarchy else None
        return Observation(
            frame=frame, view=view, hierarchy=found and normaliser.redact(found, view)
        )

    @contextmanager
    def _feed(self, deadline: Deadline) -> Iterator["Feed"]:
        from device_agent._checking.feed import Feed

        timeline = self.timeline
        if self._inputs is None:
            timeline.inputs.doubt_until(deadline.clock.now())
        first = timeline.current(deadline)
        profile, normaliser = self._fit(first.frame, deadline)
        self._dumps.begin_step(first)
        dumps = None if profile.no_hierarchy else self._dumps
        try:
            yield Feed(
                timeline, normaliser, deadline, first=first, dumps=dumps, concealer=self.concealer
            )
        finally:
            if self._inputs is None:
                timeline.stop()

    @cached_property
    def _dumps(self) -> "Dumps":
        from device_agent._checking.dumps import Dumps

        return Dumps(self.timeline)

    def _look_maker(self, frame: Frame, deadline: Deadline) -> "LookMaker":
        from device_agent._checking.look_maker import LookMaker

        profile, normaliser = self._fit(frame, deadline)
        return LookMaker(normaliser, profile.settle, self.timeline.inputs)

    def _fit(self, frame: Frame, deadline: Deadline) -> tuple[Profile, Normaliser]:
        if self._fitted is None:
            profile = choose_profile(
                self.settings.profile,
                settings=self.settings,
                properties=self.source.properties(deadline),
                size=frame.size,
                traits=self.source.traits,
                source_name=self.source.name,
            )
            self._fitted = profile, Normaliser(profile, self.source.traits)
        return self._fitted

    def _strategy(self, claim: str, options: CheckOptions) -> RetryStrategy:
        strategy = RetryStrategy()
        if self._history and self.settings.consented_models:
            strategy = self._history.strategy(claim, options.assertion_id)
        if self.settings.attempts:
            strategy.max_attempts = self.settings.attempts
        return strategy

    def _finish(self, claim: str, outcome: Outcome, options: CheckOptions, ms: int) -> Checked:
        answer, observation = outcome.answer, outcome.answer.observation
        result = result_from_wire(claim, answer.result, observation)
        traits = self.source.traits
        is_photo = traits.photographed is None and observation and observation.view.photographed
        result = replace(
            result,
            reason=result.reason + self._advice(result, observation),
            elapsed_ms=ms,
            assertion_id=options.assertion_id,
            region=options.region,
            latency_ms=answer.latency_ms,
            source="photo" if is_photo else traits.label,
            device=self.source.name,
            profile=self._fitted[0].name if self._fitted else None,
        )
        trail = Trail(
            observation=observation,
            earlier=outcome.earlier,
            last_seconds=self.last_seconds(),
            source=self.source,
            request=answer.request,
            difference_png=answer.result.difference_png,
            clock=tuple(map(Box.from_wire, answer.result.clock)),
            over_time=options.is_over_time
            or answer.result.needs_series
            or bool(observation and observation.series),
        )
        if options.reads:
            result = reading_from_wire(result, answer.result.value)
        return Checked(result, trail)

    def _advice(self, result: Result, observation: Observation | None) -> str:
        if result.verdict is not Verdict.INCONCLUSIVE:
            return ""
        if observation and observation.frame.asleep:
            return "; the screen is off, and `device_agent act wake` turns it on"
        if result.cause is Cause.REDACTED:
            return "; to judge only a part that is not redacted, give --region or a step's `region`"
        if result.cause in _A_MODEL_MIGHT_KNOW and not self.settings.consented_models:
            if self.settings.local_only:
                return "; --local-only keeps it from a --model"
            return "; to let a model decide, name one with --model openai:NAME"
        return ""


def _error(error: DeviceAgentError) -> Answer:
    return Answer(ClaimResult()).withdrawn(error.cause, str(error), error=True)


def _with_one_frame_only(answer: Answer) -> Answer:
    if answer.result.needs_fresh_frames:
        return answer.with_reason(
            f"{answer.result.reason}, but a critical pass needs a second witness: "
            "give --hierarchy or --model, or judge a live screen"
        )
    if answer.result.needs_series:
        reason = "one picture cannot show what happens over time; use a device or a camera"
        return answer.withdrawn(Cause.UNSUPPORTED, reason)
    return answer
