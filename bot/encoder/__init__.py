"""A small pretrained sentence encoder, and two copies of it that are tuned to questions about decisions."""
