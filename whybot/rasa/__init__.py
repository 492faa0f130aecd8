"""The care of the Rasa process: its environment, its training, and its life."""
