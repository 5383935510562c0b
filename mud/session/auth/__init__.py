"""Authentication: accounts, guests, passwords, bans and the login dialogue."""
