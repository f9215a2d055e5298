"""Puts the built web app in the wheel. In a checkout, `make setup` builds it instead."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUILT = "/services/gateway/buddy_gateway/web"
# pdf.js's Liberation Sans is version 1, which is under the GPL, whatever the notice beside it says.
# It is only a last resort: pdf.js takes the system's Helvetica, Arial or the like first.
LEFT_OUT = (".from", "pdfjs/standard_fonts/Liberation*", "pdfjs/standard_fonts/LICENSE_LIBERATION")


class WebApp(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            # The container image builds it in a stage of its own, and leaves its sources there.
            if Path(self.root, "web").is_dir():
                subprocess.run([sys.executable, "scripts/web.py"], cwd=self.root, check=True)
            build_data["artifacts"] += [f"{BUILT}/**", *(f"!{BUILT}/{each}" for each in LEFT_OUT)]
