"""Which objects a phrase means: a `Query`, and the one resolver that answers it from a scene."""
