"""Which user of this machine is at the other end of a loopback connection. Linux only."""

import os
from contextlib import suppress
from pathlib import Path

_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))


def is_own_socket(port: int, remote_port: int) -> bool:
    """Tell whether the socket between these ports is known to be this user's or root's."""
    users = set()
    for table in _TABLES:
        with suppress(OSError):
            for row in table.read_text().splitlines()[1:]:
                _, local, remote, _, _, _, _, user, _, inode, *_ = row.split()
                ports = int(local[-4:], 16), int(remote[-4:], 16)
                # A closed socket has no inode, and is listed as root's whoever had it.
                if ports == (port, remote_port) and inode != "0":
                    users.add(int(user))
    return bool(users) and users <= {0, os.getuid()}
