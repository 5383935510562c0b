"""The layer between connections and the game: login, line queues, slash commands and delivery of output."""
