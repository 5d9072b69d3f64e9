"""Writes the page's clients/web/protocol.d.ts from the server's schema.

python3 tools/typescript.py [QUEENSTONE]
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
OUTPUT = ROOT / "clients" / "web" / "protocol.d.ts"
INDENT = "    "

Schema = dict[str, Any]


def type_of(schema: Schema, indent: str) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " | ".join(type_of(option, indent) for option in schema["anyOf"])
    if "allOf" in schema:
        return " & ".join(type_of(part, indent) for part in schema["allOf"])
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if schema["type"] == "array":
        item = type_of(schema["items"], indent)
        if schema.get("minItems") == schema.get("maxItems") == 2:
            return f"[{item}, {item}]"
        return f"({item})[]" if " | " in item or " & " in item else f"{item}[]"
    if schema["type"] == "object":
        return object_of(schema, indent)
    return "number" if schema["type"] == "integer" else str(schema["type"])


def object_of(schema: Schema, indent: str) -> str:
    if "properties" not in schema:
        member = schema.get("additionalProperties")
        return f"{{ [name: string]: {type_of(member, indent) if member else 'unknown'} }}"
    inner = indent + INDENT
    required = schema.get("required", [])
    fields = "".join(
        f"{inner}{name}{'' if name in required else '?'}: {type_of(each, inner)};\n"
        for name, each in schema["properties"].items()
    )
    return f"{{\n{fields}{indent}}}" if fields else "{}"


def lines_of(document: Schema) -> Iterator[str]:
    yield "// The wire protocol, written from the server's schema by tools/typescript.py.\n"
    yield "declare namespace Wire {"
    for name, schema in document["components"]["schemas"].items():
        yield f"{INDENT}type {name} = {type_of(schema, INDENT)};"
    ops = document["x-ops"]
    yield f"\n{INDENT}/** For each op, what it takes and what it answers, unless it is detached. */"
    yield f"{INDENT}interface Ops {{"
    for name, op in ops.items():
        request, reply = (type_of(op[part], "") for part in ("request", "reply"))
        if op["flags"]["is_job"]:
            reply = reply.removesuffix("Reply") + "Result"
        yield f'{INDENT * 2}"{name}": [{request}, {reply}];'
    yield f"{INDENT}}}\n\n{INDENT}interface Events {{"
    events = {name: event for op in ops.values() for name, event in op["events"].items()}
    for name, event in events.items():
        yield f"{INDENT * 2}{name}: {type_of(event, '')};"
    yield f"{INDENT}}}\n}}"


def declarations(document: Schema) -> str:
    return "\n".join(lines_of(document)) + "\n"


if __name__ == "__main__":
    program = sys.argv[1] if sys.argv[1:] else ROOT / "build" / "queenstone"
    OUTPUT.write_text(declarations(json.loads(subprocess.check_output([program, "schema"]))))
