from device_agent_protos.v1 import cause_pb2 as _cause_pb2
from device_agent_protos.v1 import verdict_pb2 as _verdict_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CloudOptions(_message.Message):
    __slots__ = ("models", "context", "glossary", "max_cost", "max_calls", "bypass_cache", "hops")
    class GlossaryEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    MODELS_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    GLOSSARY_FIELD_NUMBER: _ClassVar[int]
    MAX_COST_FIELD_NUMBER: _ClassVar[int]
    MAX_CALLS_FIELD_NUMBER: _ClassVar[int]
    BYPASS_CACHE_FIELD_NUMBER: _ClassVar[int]
    HOPS_FIELD_NUMBER: _ClassVar[int]
    models: _containers.RepeatedScalarFieldContainer[str]
    context: str
    glossary: _containers.ScalarMap[str, str]
    max_cost: float
    max_calls: int
    bypass_cache: bool
    hops: int
    def __init__(self, models: _Optional[_Iterable[str]] = ..., context: _Optional[str] = ..., glossary: _Optional[_Mapping[str, str]] = ..., max_cost: _Optional[float] = ..., max_calls: _Optional[int] = ..., bypass_cache: _Optional[bool] = ..., hops: _Optional[int] = ...) -> None: ...

class RetryStrategy(_message.Message):
    __slots__ = ("max_attempts", "first_delay_s", "vary_prompt")
    MAX_ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    FIRST_DELAY_S_FIELD_NUMBER: _ClassVar[int]
    VARY_PROMPT_FIELD_NUMBER: _ClassVar[int]
    max_attempts: int
    first_delay_s: float
    vary_prompt: bool
    def __init__(self, max_attempts: _Optional[int] = ..., first_delay_s: _Optional[float] = ..., vary_prompt: _Optional[bool] = ...) -> None: ...

class Attempt(_message.Message):
    __slots__ = ("started_unix_s", "latency_ms", "model", "verdict", "confidence", "cause", "detail", "prompt", "reply", "served_model", "fingerprint", "request_id", "input_tokens", "output_tokens", "cost", "frame_hash")
    STARTED_UNIX_S_FIELD_NUMBER: _ClassVar[int]
    LATENCY_MS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    SERVED_MODEL_FIELD_NUMBER: _ClassVar[int]
    FINGERPRINT_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    INPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    COST_FIELD_NUMBER: _ClassVar[int]
    FRAME_HASH_FIELD_NUMBER: _ClassVar[int]
    started_unix_s: float
    latency_ms: int
    model: str
    verdict: _verdict_pb2.Verdict
    confidence: float
    cause: _cause_pb2.Cause
    detail: str
    prompt: str
    reply: str
    served_model: str
    fingerprint: str
    request_id: str
    input_tokens: int
    output_tokens: int
    cost: float
    frame_hash: str
    def __init__(self, started_unix_s: _Optional[float] = ..., latency_ms: _Optional[int] = ..., model: _Optional[str] = ..., verdict: _Optional[_Union[_verdict_pb2.Verdict, str]] = ..., confidence: _Optional[float] = ..., cause: _Optional[_Union[_cause_pb2.Cause, str]] = ..., detail: _Optional[str] = ..., prompt: _Optional[str] = ..., reply: _Optional[str] = ..., served_model: _Optional[str] = ..., fingerprint: _Optional[str] = ..., request_id: _Optional[str] = ..., input_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., cost: _Optional[float] = ..., frame_hash: _Optional[str] = ...) -> None: ...
