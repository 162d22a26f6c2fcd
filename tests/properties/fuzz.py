"""Fuzzes one parser: `python -m tests.properties.fuzz NAME FOLDER -max_total_time=60`.

It needs `pip install atheris`. FOLDER holds seeds. Keep what it finds in test_parsers.py.
"""

import sys

import atheris

with atheris.instrument_imports(include=["device_agent", "device_agent_sidecar"]):
    from tests.properties.parsers import CHECKS

if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], CHECKS[sys.argv[1]])
    atheris.Fuzz()
