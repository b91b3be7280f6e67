"""How background work travels: a pending row in the database, a lease on it, and a ring."""
