"""Old names keep working, with a `DeprecationWarning`. Importing this package is what makes them."""

import sys

from spadesite.moved.importer import OldNameFinder, add_old_names

sys.meta_path.insert(0, OldNameFinder())
add_old_names(sys.modules["spadesite"])  # which had to be imported to get here
