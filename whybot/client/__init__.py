"""The client that an operator's application imports. It loads nothing else of whybot."""
