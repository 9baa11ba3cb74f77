from functools import cache
from zoneinfo import available_timezones


@cache
def zone_choices() -> dict[str, str]:
    return {name: name.replace("_", " ") for name in sorted(available_timezones()) if "/" in name or name == "UTC"}
