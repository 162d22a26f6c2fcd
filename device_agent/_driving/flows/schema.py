"""The JSON Schema of a flow, for editors. It is made from the models that validate flows."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from device_agent._driving.flows.blocks import BLOCK_KEYS
from device_agent._driving.flows.flow import PHASES, FlowDocument, Include
from device_agent._driving.flows.step_reading import STEPS


class _Lean(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: Any) -> dict[str, Any]:
        # A flow leaves a key out; it has no null.
        return self.generate_inner(schema["schema"])


def flow_schema() -> dict[str, Any]:
    kinds: dict[str, type[BaseModel]] = {**STEPS, "include": Include}
    models: list[type[BaseModel]] = [FlowDocument, *kinds.values()]
    _, schema = models_json_schema([(m, "validation") for m in models], schema_generator=_Lean)
    definitions = schema["$defs"]
    for verb, kind in kinds.items():
        definitions[kind.__name__]["required"] = sorted(
            {verb, *definitions[kind.__name__].get("required", ())}
        )
    for definition in definitions.values():
        for value in definition["properties"].values():
            if value.get("default") in (None, ""):
                value.pop("default", None)
    bare = [verb for verb, kind in STEPS.items() if not kind.model_fields[verb].is_required()]
    choices = [{"$ref": f"#/$defs/{kind.__name__}"} for kind in kinds.values()]
    definitions["Step"] = {"anyOf": [*choices, {"enum": bare}]}
    document = definitions.pop(FlowDocument.__name__)
    for definition in (document, *definitions.values()):
        for key in definition.get("properties", {}).keys() & {*PHASES, *BLOCK_KEYS}:
            definition["properties"][key]["items"] = {"$ref": "#/$defs/Step"}
    return {"$schema": _Lean.schema_dialect, **document, "title": "Flow", "$defs": definitions}
