"""A small pretrained sentence encoder, and our adapter, which makes a parser of it."""
