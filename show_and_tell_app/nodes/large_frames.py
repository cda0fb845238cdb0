"""Let a camera's large frames arrive whole, or say how to.

Fast DDS sends through 512 KB of the publisher's shared memory, where a larger frame overwrites its
own start. Best effort never sends it again, and a reliable camera is too slow to once frames reach
megabytes. Over UDP, the buffer is the receiver's to choose, up to the kernel's limit.
"""

import os
from pathlib import Path

PROFILE_VARIABLE = "FASTRTPS_DEFAULT_PROFILES_FILE"
RAISE_THE_LIMIT = "run `sudo sysctl -w net.core.rmem_max=16777216` and restart perception"
LARGE_BYTES = 512 * 1024
"""The size of Fast DDS's shared memory segment."""
LOSSY_BYTES = 2_000_000
"""With colour and depth of this size together, even a reliable camera loses many frames."""

_KERNEL_LIMIT = Path("/proc/sys/net/core/rmem_max")
_LEAST_BUFFER = 1_000_000
"""The least kernel limit, in bytes, with which the UDP profile is used."""
_PROFILE_NAME = "large_frames.xml"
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
    """Choose the UDP profile before DDS starts, unless the user has set up a transport."""
    from ament_index_python.packages import get_package_share_directory

    if kernel_has_room() and not _user_has_set_up_dds():
        share = get_package_share_directory("show_and_tell")
        os.environ[PROFILE_VARIABLE] = str(Path(share, "config", _PROFILE_NAME))


def remedy() -> str:
    """Say what this computer needs so that large frames arrive, or "" if it is ready."""
    steps = [] if kernel_has_room() else [RAISE_THE_LIMIT]
    if _user_has_set_up_dds() and not os.getenv(PROFILE_VARIABLE, "").endswith(_PROFILE_NAME):
        steps.insert(0, f"give Fast DDS the settings of config/{_PROFILE_NAME}")
    return ", then ".join(steps)


def hint(best_effort: bool) -> str:
    """Give the advice to add to a report that a publisher's frames are missing."""
    if steps := remedy():
        return f" (frames over 512 KB can be lost: {steps})"
    if best_effort:
        return f" (a best-effort camera can lose frames of several megabytes: {RAISE_THE_LIMIT})"
    return ""


def _user_has_set_up_dds() -> bool:
    return any(map(os.getenv, _USERS_SETTINGS)) or Path("DEFAULT_FASTRTPS_PROFILES.xml").exists()
