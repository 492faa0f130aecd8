"""Rasa's custom actions: gather the facts for a kind of question, and phrase them through templates."""
