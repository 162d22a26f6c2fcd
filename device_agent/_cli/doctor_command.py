"""`device_agent doctor`"""

import sys
from contextlib import closing
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from device_agent._checking.options import check_models
from device_agent._cli import options as shared
from device_agent._cli.output import plain, print_json
from device_agent._cli.setting_flags import DEVICE, SettingFlags, with_flags
from device_agent._core.errors import DeviceError, UsageError
from device_agent._core.files import write_atomically
from device_agent._core.settings import load_settings
from device_agent._tools.doctor.bundle import build_bundle
from device_agent._tools.doctor.device_checks import DeviceCheck
from device_agent._tools.doctor.diagnosis import Diagnosis
from device_agent._tools.doctor.judge_checks import check_judges

app = shared.new_app()


@app.command()
@with_flags(*DEVICE, "no_stream", "models", "local_only", "sidecar", "timeout")
def doctor(
    *,
    flags: SettingFlags,
    bundle: Annotated[
        Path | None,
        Option("--bundle", metavar="FILE.zip", help="Save the device's replies for a bug report."),
    ] = None,
    as_json: shared.Json = False,
) -> None:
    """Check adb, a device, its displays, the sidecar and the models.

    It sends no input to the device. Each named model is asked two claims about a test card.
    Exit codes: 0 usable, 2 bad usage, 4 a problem was found.
    """
    settings = load_settings(**flags)
    check_models(settings)
    diagnoses: list[Diagnosis] = []
    with closing(DeviceCheck(settings)) as device:
        for diagnosis in chain(device.run(), check_judges(settings)):
            diagnoses.append(diagnosis)
            _print_diagnosis(diagnosis, as_json=as_json)
        if bundle:
            _save(bundle, build_bundle(diagnoses, device, settings.timeout), device)
    if any(diagnosis.status == "problem" for diagnosis in diagnoses):
        raise Exit(DeviceError.exit_code)


def _print_diagnosis(diagnosis: Diagnosis, *, as_json: bool) -> None:
    if as_json:
        print_json(asdict(diagnosis) | {"check": diagnosis.check.strip()})
    else:
        print(plain(str(diagnosis)), flush=True)


def _save(path: Path, data: bytes, device: DeviceCheck) -> None:
    try:
        write_atomically(path, data)
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from error
    held = "screens, logs and properties" if device.may_show_screens else "properties"
    note = f" It holds the device's {held}: look through it before you share it."
    print(plain(f"Saved {path}.{note if device.link else ''}"), file=sys.stderr)
