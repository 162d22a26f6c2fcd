"""The sidecar's process. The agent starts it, with its configuration in the environment."""

import os
import sys

from device_agent_protos.errors import InvalidInputError
from device_agent_protos.service_config import CONFIG_VARIABLE, ServiceConfig
from device_agent_sidecar.service.allocator import reuse_frame_memory
from device_agent_sidecar.service.lifecycle import serve


def main() -> int:
    reuse_frame_memory()
    try:
        if CONFIG_VARIABLE not in os.environ:
            raise InvalidInputError("start a sidecar with `device_agent sidecar serve`")
        serve(ServiceConfig.model_validate_json(os.environ.pop(CONFIG_VARIABLE)))
    except InvalidInputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
