"""Release 0.1 stored its sentences with nothing to say whom they name, so this looks for each league's names."""

import re
from hashlib import sha256
from typing import Any

from django.db import migrations

SAYINGS = (" would like to be your friend.", " is now your friend.", " invites you to ", " has removed you from ")


def marked(name: str, keys: set[str]) -> str:
    return f"\ufff9{name}\ufffa {' '.join(sorted(keys))} \ufffb" if keys else name


def names_in(league: Any, apps: Any) -> dict[str, set[str]]:
    """With their keys. What is no person's name has none, and is there so that no part of it is taken for one."""
    members = apps.get_model("seasons", "Member").objects.filter(season__league=league)
    places = apps.get_model("seasons", "Place").objects.filter(entry__season__league=league)
    names: dict[str, set[str]] = {}
    for rows, column in (members, "player"), (members, "invited"), (places, "substitute"), (league.log, "actor"):
        for pk, name in rows.values_list(column, f"{column}__username").order_by().distinct():
            if pk:
                names[name] = {f"p{pk}"}
    for name, token, pk in members.exclude(roster_name="").values_list("roster_name", "token", "player"):
        names[name] = {f"m{sha256(token.encode()).hexdigest()[:12]}", *([f"p{pk}"] if pk else [])}
    others = [
        league.name,
        *league.seasons.values_list("name", flat=True),
        *members.values_list("entry__team", flat=True),
    ]
    return {name: set() for name in others if name} | {name: it for name, it in names.items() if not name.isdigit()}


def mark_in(rows: Any, names: dict[str, set[str]]) -> None:
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w.-])(?:{choices})(?![\w-]|\.\w)")
    changed = []
    for row in rows.filter(marked_text="").iterator():
        row.marked_text = pattern.sub(lambda found: marked(found[0], names[found[0]]), row.text)
        if row.marked_text != row.text:
            changed.append(row)
    rows.model.objects.bulk_update(changed, ["marked_text"], batch_size=500)


def mark_names(apps: Any, schema_editor: Any) -> None:
    notices = apps.get_model("players", "Notice").objects.all()
    for league in apps.get_model("seasons", "League").objects.all():
        names = names_in(league, apps)
        mark_in(league.log.all(), names)
        mark_in(notices.filter(text__startswith=f"{league.name}: "), names)

    members = dict(apps.get_model("players", "Player").objects.filter(is_guest=False).values_list("username", "pk"))
    for saying in SAYINGS:
        for pk, text in list(notices.filter(marked_text="", text__contains=saying).values_list("pk", "text")):
            if (name := text.partition(saying)[0]) in members:
                notices.filter(pk=pk).update(marked_text=marked(name, {f"p{members[name]}"}) + text.removeprefix(name))


class Migration(migrations.Migration):
    dependencies = [("seasons", "0002_undoing_and_former_members"), ("players", "0007_marked_notices")]

    operations = [migrations.RunPython(mark_names, migrations.RunPython.noop)]
