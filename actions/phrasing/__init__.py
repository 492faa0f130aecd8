"""From facts to words and charts."""
