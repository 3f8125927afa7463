"""What a role and a place are counted under."""

import re
from pathlib import Path

from jdsum.text.fold import fold

_CITIES = Path(__file__).with_name("cities.txt").read_text(encoding="utf-8").split()
_CITY = re.compile(f"(?:{'|'.join(_CITIES)})(?![区省]|[东西南北中]?(?:路|街|大道))")
_ASIDE = re.compile(r"[(（\[【].*?[)）\]】]")
_RANK = re.compile(r"^(?:急[招聘]|诚聘|资深|[初中高/]+级)+")


def city_of(place: str) -> str:
    """深圳福田 and 广东省深圳市 are 深圳. A place that names no known city stays as it is."""
    return match[0] if (match := _CITY.search(fold(place))) else place.strip()


def plain_role(title: str) -> str:
    """高级Java工程师（急招） is Java工程师."""
    return _RANK.sub("", _ASIDE.sub("", title).strip()).strip() or title
