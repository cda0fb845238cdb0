"""End the process on time even if it is stuck in a library that holds Python's lock.

Fast DDS 2.14 now and then hangs for good while leaving, when its peers leave at the same moment.
No Python thread can run then, so a POSIX timer calls `_exit` directly.
"""

import ctypes
import sys
import time

_SIGEV_THREAD = 2


class _SignalEvent(ctypes.Structure):
    _fields_ = (
        ("value", ctypes.c_void_p),
        ("signal", ctypes.c_int),
        ("notify", ctypes.c_int),
        ("function", ctypes.c_void_p),
        ("rest", ctypes.c_byte * 64),
    )


def exit_within(seconds: int, status: int) -> None:
    sys.stdout.flush()
    libc, timer = ctypes.CDLL(None), ctypes.c_void_p()
    event = _SignalEvent(status, 0, _SIGEV_THREAD, ctypes.cast(libc._exit, ctypes.c_void_p))
    if libc.timer_create(time.CLOCK_MONOTONIC, ctypes.byref(event), ctypes.byref(timer)) == 0:
        libc.timer_settime(timer, 0, (ctypes.c_long * 4)(0, 0, seconds, 0), None)
