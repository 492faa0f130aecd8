"""The two HTTP servers: the public API with the chat page, and the actions, which only Rasa can call."""
