"""The scorekeeper's pages and socket."""
