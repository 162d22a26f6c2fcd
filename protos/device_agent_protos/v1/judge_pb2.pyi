from device_agent_protos.v1 import cause_pb2 as _cause_pb2
from device_agent_protos.v1 import cloud_pb2 as _cloud_pb2
from device_agent_protos.v1 import screen_pb2 as _screen_pb2
from device_agent_protos.v1 import verdict_pb2 as _verdict_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Claim(_message.Message):
    __slots__ = ("text", "strategy", "means")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    STRATEGY_FIELD_NUMBER: _ClassVar[int]
    MEANS_FIELD_NUMBER: _ClassVar[int]
    text: str
    strategy: _cloud_pb2.RetryStrategy
    means: str
    def __init__(self, text: _Optional[str] = ..., strategy: _Optional[_Union[_cloud_pb2.RetryStrategy, _Mapping]] = ..., means: _Optional[str] = ...) -> None: ...

class JudgeRequest(_message.Message):
    __slots__ = ("request_id", "claims", "screen", "references", "region", "cloud", "critical", "skip_precheck", "explain")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    SCREEN_FIELD_NUMBER: _ClassVar[int]
    REFERENCES_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    CLOUD_FIELD_NUMBER: _ClassVar[int]
    CRITICAL_FIELD_NUMBER: _ClassVar[int]
    SKIP_PRECHECK_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    claims: _containers.RepeatedCompositeFieldContainer[Claim]
    screen: _screen_pb2.Screen
    references: _containers.RepeatedCompositeFieldContainer[_screen_pb2.Reference]
    region: _screen_pb2.Box
    cloud: _cloud_pb2.CloudOptions
    critical: bool
    skip_precheck: bool
    explain: bool
    def __init__(self, request_id: _Optional[str] = ..., claims: _Optional[_Iterable[_Union[Claim, _Mapping]]] = ..., screen: _Optional[_Union[_screen_pb2.Screen, _Mapping]] = ..., references: _Optional[_Iterable[_Union[_screen_pb2.Reference, _Mapping]]] = ..., region: _Optional[_Union[_screen_pb2.Box, _Mapping]] = ..., cloud: _Optional[_Union[_cloud_pb2.CloudOptions, _Mapping]] = ..., critical: _Optional[bool] = ..., skip_precheck: _Optional[bool] = ..., explain: _Optional[bool] = ...) -> None: ...

class ClaimResult(_message.Message):
    __slots__ = ("verdict", "confidence", "decided_by", "reason", "cause", "relied_on", "attempts", "new_frame_would_help", "kind", "expected", "seen", "explanation", "witnesses", "leaning", "rests_on_absence", "needs_series", "needs_fresh_frames", "stale", "difference_png", "value", "means", "clock")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    DECIDED_BY_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    RELIED_ON_FIELD_NUMBER: _ClassVar[int]
    ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    NEW_FRAME_WOULD_HELP_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_FIELD_NUMBER: _ClassVar[int]
    SEEN_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    WITNESSES_FIELD_NUMBER: _ClassVar[int]
    LEANING_FIELD_NUMBER: _ClassVar[int]
    RESTS_ON_ABSENCE_FIELD_NUMBER: _ClassVar[int]
    NEEDS_SERIES_FIELD_NUMBER: _ClassVar[int]
    NEEDS_FRESH_FRAMES_FIELD_NUMBER: _ClassVar[int]
    STALE_FIELD_NUMBER: _ClassVar[int]
    DIFFERENCE_PNG_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    MEANS_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    verdict: _verdict_pb2.Verdict
    confidence: float
    decided_by: _verdict_pb2.Decider
    reason: str
    cause: _cause_pb2.Cause
    relied_on: _containers.RepeatedCompositeFieldContainer[_screen_pb2.Box]
    attempts: _containers.RepeatedCompositeFieldContainer[_cloud_pb2.Attempt]
    new_frame_would_help: bool
    kind: str
    expected: str
    seen: str
    explanation: _containers.RepeatedScalarFieldContainer[str]
    witnesses: _containers.RepeatedScalarFieldContainer[_verdict_pb2.Witness]
    leaning: _verdict_pb2.Verdict
    rests_on_absence: bool
    needs_series: bool
    needs_fresh_frames: bool
    stale: bool
    difference_png: bytes
    value: Value
    means: str
    clock: _containers.RepeatedCompositeFieldContainer[_screen_pb2.Box]
    def __init__(self, verdict: _Optional[_Union[_verdict_pb2.Verdict, str]] = ..., confidence: _Optional[float] = ..., decided_by: _Optional[_Union[_verdict_pb2.Decider, str]] = ..., reason: _Optional[str] = ..., cause: _Optional[_Union[_cause_pb2.Cause, str]] = ..., relied_on: _Optional[_Iterable[_Union[_screen_pb2.Box, _Mapping]]] = ..., attempts: _Optional[_Iterable[_Union[_cloud_pb2.Attempt, _Mapping]]] = ..., new_frame_would_help: _Optional[bool] = ..., kind: _Optional[str] = ..., expected: _Optional[str] = ..., seen: _Optional[str] = ..., explanation: _Optional[_Iterable[str]] = ..., witnesses: _Optional[_Iterable[_Union[_verdict_pb2.Witness, str]]] = ..., leaning: _Optional[_Union[_verdict_pb2.Verdict, str]] = ..., rests_on_absence: _Optional[bool] = ..., needs_series: _Optional[bool] = ..., needs_fresh_frames: _Optional[bool] = ..., stale: _Optional[bool] = ..., difference_png: _Optional[bytes] = ..., value: _Optional[_Union[Value, _Mapping]] = ..., means: _Optional[str] = ..., clock: _Optional[_Iterable[_Union[_screen_pb2.Box, _Mapping]]] = ...) -> None: ...

class Value(_message.Message):
    __slots__ = ("text", "number", "unit", "entries", "is_list")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    IS_LIST_FIELD_NUMBER: _ClassVar[int]
    text: str
    number: float
    unit: str
    entries: _containers.RepeatedScalarFieldContainer[str]
    is_list: bool
    def __init__(self, text: _Optional[str] = ..., number: _Optional[float] = ..., unit: _Optional[str] = ..., entries: _Optional[_Iterable[str]] = ..., is_list: _Optional[bool] = ...) -> None: ...

class JudgeResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[ClaimResult]
    def __init__(self, results: _Optional[_Iterable[_Union[ClaimResult, _Mapping]]] = ...) -> None: ...

class LintRequest(_message.Message):
    __slots__ = ("claims", "reference_names", "region_names")
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    REFERENCE_NAMES_FIELD_NUMBER: _ClassVar[int]
    REGION_NAMES_FIELD_NUMBER: _ClassVar[int]
    claims: _containers.RepeatedScalarFieldContainer[str]
    reference_names: _containers.RepeatedScalarFieldContainer[str]
    region_names: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, claims: _Optional[_Iterable[str]] = ..., reference_names: _Optional[_Iterable[str]] = ..., region_names: _Optional[_Iterable[str]] = ...) -> None: ...

class LintResponse(_message.Message):
    __slots__ = ("advice",)
    class Advice(_message.Message):
        __slots__ = ("local", "kind", "reading", "suggestions")
        LOCAL_FIELD_NUMBER: _ClassVar[int]
        KIND_FIELD_NUMBER: _ClassVar[int]
        READING_FIELD_NUMBER: _ClassVar[int]
        SUGGESTIONS_FIELD_NUMBER: _ClassVar[int]
        local: bool
        kind: str
        reading: str
        suggestions: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, local: _Optional[bool] = ..., kind: _Optional[str] = ..., reading: _Optional[str] = ..., suggestions: _Optional[_Iterable[str]] = ...) -> None: ...
    ADVICE_FIELD_NUMBER: _ClassVar[int]
    advice: _containers.RepeatedCompositeFieldContainer[LintResponse.Advice]
    def __init__(self, advice: _Optional[_Iterable[_Union[LintResponse.Advice, _Mapping]]] = ...) -> None: ...
