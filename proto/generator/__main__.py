"""Writes the generated files, or with --check says which of them are out of date."""

import argparse
import sys
from pathlib import Path

from . import c_operations, c_state, c_structs, c_tables, collect, openapi, reference, validate
from . import c_client, editor_schema, packed_golden, packed_layout, packed_page
from . import csharp_client, csharp_names, godot_client, python_client

PROTO = Path(__file__).resolve().parent.parent


def outputs(schema: collect.Schema) -> dict[str, str]:
    return {
        "generated/messages.h": c_structs.header(schema),
        "generated/messages.c": c_tables.source(schema),
        "generated/state.h": c_state.header(schema),
        "generated/operations.h": c_operations.header(schema),
        "generated/operations.c": c_operations.source(schema),
        "generated/openapi.h": c_operations.openapi_header(),
        "generated/openapi.json": openapi.document(schema),
        "generated/arsenal.schema.json": editor_schema.document(),
        "docs/reference.md": reference.page(schema),
        "docs/packed-records.md": packed_page.page(schema),
        "../clients/c/include/downrange/records.h": c_client.header(schema),
        "../clients/c/src/records.c": c_client.source(schema),
        **python_client.files(schema),
        **csharp_client.files(schema),
        **godot_client.files(schema),
        **packed_golden.files(schema, PROTO / "golden"),
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m proto.generator", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a difference")
    check = parser.parse_args().check

    schema = collect.load()
    faults = validate.faults(schema) + packed_layout.faults(schema) + csharp_names.faults(schema)
    if not faults:
        for name, text in outputs(schema).items():
            path, content = PROTO / name, text.encode()
            # An untouched file keeps its date, so make rebuilds only what changed.
            if path.exists() and path.read_bytes() == content:
                continue
            if check:
                faults.append(f"proto/{name} is out of date: run `make generate`")
            else:
                path.write_bytes(content)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
