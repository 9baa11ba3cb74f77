"""Who is behind a request, and what happens to an account: guests, tokens, bans, blocks, downloading and deleting."""
