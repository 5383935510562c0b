"""The files that a backup holds beside the database: choosing, packing and restoring them."""
