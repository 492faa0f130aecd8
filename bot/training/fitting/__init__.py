"""From messages to the adapter. Only this folder needs PyTorch."""
