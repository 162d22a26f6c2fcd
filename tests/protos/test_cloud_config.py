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


def test_the_environment_includes_the_users_own_key_variables():
    config = CloudConfig(models={"openai:a": {"api_key_env": "QWEN_KEY"}})
    assert {"QWEN_KEY", "OPENAI_API_KEY", "OPENAI_BASE_URL"} <= set(config.environment)
