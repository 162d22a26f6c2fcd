"""Writing `claims.toml` in tests."""

import json
from pathlib import Path


def entry(says, means, approved=True):
    keys = {"says": says, "means": means, "approved": approved}
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
    return "[[claim]]\n" + "".join(lines)


def write_claims(*entries):
    path = Path("claims.toml")
    path.write_text("\n".join(entries), encoding="utf-8")
    return path
