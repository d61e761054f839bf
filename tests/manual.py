"""Finds the manual's code examples."""

import re
from typing import NamedTuple

from xvfb import ROOT

PAGES = ["README.md", *sorted(str(page.relative_to(ROOT)) for page in ROOT.glob("docs/*.md"))]
_PARTS = re.compile(r"^```(?P<language>\w*)\n(?P<code>.*?)^```|^#+ (?P<heading>[^\n]*)", re.MULTILINE | re.DOTALL)


class Example(NamedTuple):
    heading: str
    language: str
    code: str


def examples(page):
    found, heading = [], ""
    for part in _PARTS.finditer((ROOT / page).read_text("utf-8")):
        heading = part["heading"] or heading
        if part["code"]:
            found.append(Example(heading, part["language"], part["code"]))
    return found
