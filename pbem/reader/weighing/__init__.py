"""Sets the grammar's plans against the network's claims. Where they differ, the player is asked."""
