"""What docs/architecture.md says of the folders, and import-linter cannot see."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = [path for package in ("games", "leagues", "spadesite") for path in (ROOT / package).rglob("*.py")]
SOURCE = [path for path in SOURCE if "migrations" not in path.parts]
MOST_FILES = 16


def test_a_folder_can_be_taken_in_at_a_glance():
    files = [*SOURCE, *(ROOT / "tests").rglob("*.py"), *(ROOT / "templates").rglob("*.html")]
    sizes = Counter(path.parent for path in files if path.name != "__init__.py")
    assert {folder: size for folder, size in sizes.items() if size > MOST_FILES} == {}


def test_only_storage_updates_a_tables_row():
    update = re.compile(r"\b(Table\.objects|tables)\b.*\.(update|bulk_update)\(|\btable\.save\(")
    assert {path.parent for path in SOURCE if update.search(path.read_text())} == {ROOT / "games/tables/storage"}
