"""Lets a best-effort camera's frames arrive whole.

Fast DDS sends through 512 KB of the publisher's shared memory, where a larger frame overwrites its
own start, and best effort never sends it again. Over UDP, the buffer is the receiver's to choose.
"""

import os
from pathlib import Path

from ament_index_python.packages import get_package_share_directory

PROFILE_VARIABLE = "FASTRTPS_DEFAULT_PROFILES_FILE"
REMEDY = "a best-effort camera can lose frames over 512 KB; see Cameras in docs/robot.md"

_KERNEL_LIMIT = Path("/proc/sys/net/core/rmem_max")
_LEAST_BUFFER = 1_000_000
# In the LOCALHOST range ROS adds a UDP transport of its own, and both would send to static peers.
_USERS_SETTINGS = (
    PROFILE_VARIABLE,
    "FASTDDS_DEFAULT_PROFILES_FILE",
    "FASTDDS_BUILTIN_TRANSPORTS",
    "ROS_STATIC_PEERS",
)


def kernel_has_room() -> bool:
    return _KERNEL_LIMIT.exists() and int(_KERNEL_LIMIT.read_text()) >= _LEAST_BUFFER


def receive_large_frames() -> None:
    """Call it before DDS starts. A transport that the user has set up is left as it is."""
    set_up = any(map(os.getenv, _USERS_SETTINGS)) or Path("DEFAULT_FASTRTPS_PROFILES.xml").exists()
    if kernel_has_room() and not set_up:
        share = get_package_share_directory("show_and_tell")
        os.environ[PROFILE_VARIABLE] = str(Path(share, "config", "large_frames.xml"))


def hint(best_effort: bool) -> str:
    """What to add to a report of missing frames."""
    return f" ({REMEDY})" if best_effort else ""
