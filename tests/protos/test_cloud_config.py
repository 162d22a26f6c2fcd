import pytest
from pydantic import ValidationError

from device_agent_protos.cloud_config import CloudConfig, split_model
from device_agent_protos.errors import InvalidInputError


def test_a_name_may_hold_colons():
    assert split_model("openai:qwen3-vl:8b") == ("openai", "qwen3-vl:8b")


@pytest.mark.parametrize("model", ["gpt-5", "openai:", "opnai:gpt-5", ""])
def test_a_model_needs_a_known_provider_and_a_name(model):
    with pytest.raises(InvalidInputError, match="PROVIDER:NAME"):
        split_model(model)


def test_a_key_pasted_in_place_of_its_variable_is_refused():
    with pytest.raises(ValidationError, match="not the key itself"):
        CloudConfig(models={"openai:a": {"api_key_env": "sk-abc123"}})


@pytest.mark.parametrize(
    ("model", "limit", "message"),
    [
        ("anthropic:a", {"reasoning_effort": "none"}, "of low, medium"),
        ("gemini-grpc:a", {"reasoning_effort": "low"}, "no reasoning_effort"),
        ("openai:a", {"thinking_budget": 0}, "is for Gemini"),
        ("gemini:a", {"thinking_budget": 0, "reasoning_effort": "low"}, "in place of"),
    ],
)
def test_a_limit_on_thinking_that_cannot_be_sent_is_refused(model, limit, message):
    with pytest.raises(ValidationError, match=message):
        CloudConfig(models={model: limit})


def test_the_environment_includes_the_users_own_key_variables():
    config = CloudConfig(models={"openai:a": {"api_key_env": "QWEN_KEY"}})
    names = {"QWEN_KEY", "OPENAI_API_KEY", "OPENAI_BASE_URL", "GOOGLE_GENAI_API_VERSION"}
    assert names <= set(config.environment)
