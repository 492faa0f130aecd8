"""What `init` and `add` find out about a model, and check, before it is trusted with decisions."""
