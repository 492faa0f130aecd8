"""The Rasa assistant: text in, kind and entities out. It runs in an environment of its own, on Python 3.10."""
