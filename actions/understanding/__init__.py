"""What the parts of a question mean for this record and this conversation."""
