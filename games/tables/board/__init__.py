"""The table page as fragments, each made from what one viewer may know."""
