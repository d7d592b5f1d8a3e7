"""Sets pydantic up for stored data, and words its errors. Use it through `plain_data.decode`.

The stored dataclasses carry no pydantic annotations, so that the engine never imports it. Instead, the core schema
that pydantic derives from their type hints is adjusted here.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import PydanticCustomError, SchemaValidator, ValidationError, core_schema

from game.errors import AtBayError
from game.files.plain_data import Columns, DecodeError, field_names

_MAX_ROW_NUMBER = 1_000_000
_SETTINGS: dict[str, dict[str, Any]] = {
    # Scalars are never coerced. Containers stay lax, since JSON has only lists and tables.
    "bool": {"strict": True},
    "int": {"strict": True},
    "float": {"strict": True, "allow_inf_nan": False},
    "str": {"strict": True, "min_length": 0},  # any constraint makes pydantic refuse lone surrogates
    # Stop at the first bad item: a large damaged file could hold millions.
    **{container: {"fail_fast": True} for container in ("list", "tuple", "set", "frozenset", "dict")},
}
_EXPECTED = {
    "bool_type": "true or false",
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a finite number",
    "string_type": "text",
    "string_unicode": "Unicode text",
    "dict_type": "a table",
    "too_long": "a list of {max_length}",
    **dict.fromkeys(("less_than_equal", "greater_than_equal"), "a smaller number"),
    **dict.fromkeys(("list_type", "tuple_type", "set_type", "frozen_set_type"), "a list"),
    **dict.fromkeys(("enum", "literal_error"), "one of {expected}"),
}


def validate(shape: Any, data: Any, columns: Columns | None) -> Any:
    try:
        return _validator(shape, bool(columns)).validate_python(data, context=columns or {})
    except ValidationError as errors:
        error = errors.errors(include_input=False)[0]
    details = error.get("ctx", {})
    if error["type"] in _EXPECTED:
        if "expected" in details:
            details["expected"] = details["expected"].replace("'", "").replace(" or ", ", ")
        cause = f"should be {_EXPECTED[error['type']].format_map(details)}"
    elif error["type"] == "value_error":  # from a dataclass's __post_init__
        cause = f"is not valid: {details['error']}"
    else:
        cause = "is missing" if error["type"] == "missing" else error["msg"].removeprefix("Input ")
    raise DecodeError(cause, [key for key in error["loc"] if key != "[key]"])


@cache
def _validator(shape: Any, rows: bool) -> SchemaValidator:
    schema = TypeAdapter(shape).core_schema
    definitions = {each["ref"]: each for each in schema.get("definitions", ())}

    def adjust(node: Any) -> Any:
        if isinstance(node, list):
            return [adjust(each) for each in node]
        if not isinstance(node, dict) or "type" not in node:
            return node
        new: Any = {key: adjust(value) for key, value in node.items()} | _SETTINGS.get(node["type"], {})
        match node["type"]:
            case "dict" if node["keys_schema"]["type"] == "int":  # JSON's keys are text
                new["keys_schema"] = node["keys_schema"]
            case "int" if rows:
                new |= {"ge": -_MAX_ROW_NUMBER, "le": _MAX_ROW_NUMBER}
            case "dataclass":
                ref = new.pop("ref", None)
                return core_schema.with_info_wrap_validator_function(partial(_dataclass, node["cls"]), new, ref=ref)
            case "union":
                classes = [definitions.get(each.get("schema_ref"), each).get("cls") for each in node["choices"]]
                if all("kind" in getattr(each, "__dataclass_fields__", ()) for each in classes):
                    return _union_by_kind([each.__dataclass_fields__["kind"].default for each in classes], new)
        return new

    return SchemaValidator(adjust(schema))


def _dataclass(shape: type, data: Any, build: Callable[[Any], Any], info: core_schema.ValidationInfo[Columns]) -> Any:
    """Build a dataclass from a table, or from a row by the column names that its file gives."""
    names = info.context.get(shape, ())
    if isinstance(data, list) and len(data) == len(names) > 0:
        data = dict(zip(names, data, strict=True))
    if not isinstance(data, dict):
        raise PydanticCustomError(
            "shape", f"should be a row of {len(names)}" if shape in info.context else "should be a table"
        )
    try:
        return build({name: data[name] for name in field_names(shape) if name in data})
    except AtBayError as error:  # from __post_init__; pydantic gives a place only to a ValueError
        raise ValueError(str(error)) from None


def _union_by_kind(kinds: list[str], union: Any) -> core_schema.CoreSchema:
    """Choose a union's member by its `kind`. Data that names no known kind goes to the first member that fits."""

    def kind_of(data: Any) -> str:
        kind = data.get("kind") if isinstance(data, dict) else data[0] if data and isinstance(data, list) else None
        return kind if kind in kinds else "kind"

    unnamed = core_schema.union_schema(
        union["choices"],
        mode="left_to_right",
        custom_error_type="literal_error",
        custom_error_context={"expected": ", ".join(kinds)},
    )
    return core_schema.tagged_union_schema(dict(zip(kinds, union["choices"], strict=True)) | {"kind": unnamed}, kind_of)
