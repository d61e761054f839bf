"""Prints rows as they are measured, and keeps them for the JSON file."""

import json
from pathlib import Path
from typing import Any

from benchmarks.measure import Timing


class Report:
    """Sections of rows."""

    def __init__(self, hardware: dict[str, str]) -> None:
        self._sections: dict[str, Any] = {"hardware": hardware}
        self._rows: list[dict[str, Any]] = []
        for name, value in hardware.items():
            print(f"{name}: {value}")

    def section(self, title: str) -> None:
        self._rows = self._sections[title] = []
        print(f"\n## {title}")

    def figure(self, work: str, value: float, unit: str, target: float | None = None, **detail: Any) -> None:
        """A single number. Ratios and frame rates should reach their target, and all else stay under it."""
        verdict = ""
        if target is not None:
            met = value >= target if unit in ("x", "fps", "SSIM") else value <= target
            verdict = f"target {target:g}: {'met' if met else 'MISSED'}"
        notes = "  ".join(
            f"{name} {round(part, 3) if isinstance(part, float) else part}" for name, part in detail.items()
        )
        print(f"{work:<66}{value:>10.4g} {unit:<5}{verdict:<22}{notes}", flush=True)
        self._rows.append({"work": work, "value": value, "unit": unit, "target": target, **detail})

    def timing(self, work: str, timing: Timing, **detail: float) -> None:
        """Median and worst milliseconds."""
        spreads = "".join(f"{name} {spread!s:<18}" for name, spread in timing._asdict().items())
        print(f"{work:<58}{spreads}{'  '.join(f'{name} {value:.1f}' for name, value in detail.items())}", flush=True)
        self._rows.append({"work": work, **{name: part._asdict() for name, part in timing._asdict().items()}, **detail})

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self._sections, indent=1) + "\n")
