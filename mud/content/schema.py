"""The JSON Schema of world files, for editors.

An editor types YAML's values itself and knows none of the loader's leniency, so the models' own schema is widened.
"""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from mud.content.definitions import Area
from mud.content.extensions import STANDARD_FORMAT, WorldFormat
from mud.content.rules import Extensible, OneOf
from mud.content.values import Definition
from mud.content.world import WorldSettings

FILE_KINDS: dict[str, type[Definition]] = {"area": Area, "world": WorldSettings}

_EMPTY = {"type": "null"}


def schema_of(kind: str, world_format: WorldFormat = STANDARD_FORMAT) -> dict[str, Any]:
    """The schema of one of `FILE_KINDS`, with the keys that plug-ins add."""
    root = FILE_KINDS[kind]
    added = {model: keys for model, keys in world_format.added.items() if model is not Area or root is Area}
    models = [root, *added, *added.values()]
    references, whole = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/definitions/{model}", schema_generator=_AsWritten
    )
    names = {model: references[model, "validation"]["$ref"].rpartition("/")[2] for model in models}
    definitions = whole["$defs"]
    for model, addition in added.items():
        definitions[names[model]]["properties"] |= definitions.pop(names[addition])["properties"]
    # Draft 7, which has "definitions" for "$defs", is the one that every YAML editor reads.
    schema = {**definitions.pop(names[root]), "definitions": definitions}
    if "required" not in schema:
        schema["type"] = ["object", "null"]  # An empty file.
    return {"$schema": "http://json-schema.org/draft-07/schema#", **schema, "title": f"Hearthwick {kind} file"}


def _in_any_case(words: list[str]) -> JsonSchemaValue:
    spelt = ("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in words)
    return {"type": "string", "pattern": f"^({'|'.join(spelt)})$"}


def _either(*schemas: JsonSchemaValue) -> JsonSchemaValue:
    options = [option for schema in schemas for option in (schema["anyOf"] if [*schema] == ["anyOf"] else [schema])]
    return {"anyOf": [option for index, option in enumerate(options) if option not in options[:index]]}


class _AsWritten(GenerateJsonSchema):
    """Widens each type to all the spellings that the loader accepts."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return {**super().str_schema(schema), "type": ["string", "number", "boolean"]}

    def int_schema(self, schema: core_schema.IntSchema) -> JsonSchemaValue:
        return {**super().int_schema(schema), "type": ["integer", "string"], "pattern": r"^[+-]?\d+$"}

    def bool_schema(self, schema: core_schema.BoolSchema) -> JsonSchemaValue:
        return _either({"type": "boolean"}, _in_any_case(["true", "false", "yes", "no", "on", "off"]))

    def literal_schema(self, schema: core_schema.LiteralSchema) -> JsonSchemaValue:
        return _either({"enum": schema["expected"]}, _in_any_case(schema["expected"]))

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        entry = self.generate_inner(schema["items_schema"][0])
        return _either({"type": "array", "items": _either(entry, _EMPTY)}, entry)

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        entry = _either(self.generate_inner(schema["values_schema"]), _EMPTY)
        keys = {"propertyNames": self.generate_inner(schema["keys_schema"])}
        return {"type": "object", "additionalProperties": entry, **(keys if "anyOf" in keys["propertyNames"] else {})}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return _either(self.generate_inner(schema["schema"]), _EMPTY)

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return _either(self.generate_inner(schema["schema"]), _EMPTY)

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        written = super().model_schema(schema)
        if issubclass(schema["cls"], Extensible):
            written["additionalProperties"] = False
        if issubclass(schema["cls"], OneOf):
            written |= {"minProperties": 1, "maxProperties": 1}
        shorthand = getattr(schema["cls"], "shorthand", None)
        return _either(written, written["properties"][shorthand]) if shorthand else written
