"""How many cores this process may keep busy."""

import math
import os
from contextlib import suppress
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")
# The files that hold a container's quota and its period, in versions 2 and 1 of Linux's cgroups.
_QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


def available_cores(cgroup: Path = _CGROUP) -> int:
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):  # no quota is written as "max", or as -1
            quota, period = map(
                int, " ".join((cgroup / name).read_text() for name in names).split()
            )
            if quota > 0:
                return min(cores, math.ceil(quota / period))
    return cores
