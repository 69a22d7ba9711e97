"""Finds edits in paper folders at a cost that does not grow with the library."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from papersd.handlers import changes
from papersd.handlers.workspace import Workspace
from papersd.library.layout import can_be_id

SHARE_OF_A_CORE = 0.0012  # a quarter of what an idle daemon may use
LEAST_FOLDERS = 30  # a turn, the recent ones included, however slow the machine
RECENT_SECONDS = 600  # a folder that just changed is the likeliest to change again
MOTION_SECONDS = 0.3
RECENT_FOLDERS = 10
LISTING_SECONDS = 180  # how often the folder names are listed, for where events do not come


class Sweep:
    """Each turn looks at the recent folders and at the next few of the rest."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._round: list[str] = []
        self._recent: dict[str, float] = {}
        self._hinted: set[str] = set()
        self._listed = time.monotonic()
        self._affordable = LEAST_FOLDERS
        self._git = self._git_state()

    def hint(self, names: Iterable[str]) -> None:
        self._hinted.update(filter(can_be_id, names))

    def changed_folders(self) -> list[str]:
        workspace, now, git = self._workspace, time.monotonic(), self._git_state()
        if git != self._git:  # a pull or checkout may have changed any file
            self._git = git
            return changes.scan(workspace)
        names, self._hinted = self._hinted, set()
        self._keep_recent(names, now)
        if not self._round:
            self._round = workspace.library.folder_names()
            self._listed = 0
        if not self._listed or now - self._listed > LISTING_SECONDS:
            names.update(changes.scan(workspace, edits=False))
            self._listed = now
        count = self._affordable - len(self._recent)
        names.update(self._recent, self._round[-count:])
        del self._round[-count:]
        changed = self._differing(names)
        self._keep_recent(changed, now)
        self._hinted = {name for name in changed if self._is_in_motion(name)}
        return [name for name in changed if name not in self._hinted]

    def _differing(self, names: set[str]) -> list[str]:
        """Also learns how many folders the next turn can afford."""
        started = time.thread_time()
        changed = changes.differing(self._workspace, names)
        if seconds := time.thread_time() - started:
            allowed = SHARE_OF_A_CORE * self._workspace.settings.daemon.rescan_seconds
            self._affordable = max(round(len(names) * allowed / seconds), LEAST_FOLDERS)
        return changed

    def _is_in_motion(self, name: str) -> bool:
        """A folder that is being copied in or deleted must not have its missing files written."""
        try:
            return 0 <= time.time() - (self._workspace.library.root / name).stat().st_mtime < MOTION_SECONDS
        except OSError:
            return False

    def _keep_recent(self, names: Iterable[str], now: float) -> None:
        seen = sorted((self._recent | dict.fromkeys(names, now)).items(), key=lambda item: item[1])
        self._recent = {name: when for name, when in seen[-RECENT_FOLDERS:] if now - when < RECENT_SECONDS}

    def _git_state(self) -> list[int]:
        root = self._workspace.library.root
        logs = (Path(folder, ".git", "logs", "HEAD") for folder in (root, *root.parents))
        return [log.stat().st_mtime_ns for log in logs if os.path.isfile(log)]
