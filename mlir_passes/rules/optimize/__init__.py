"""The rules that remove work, and decide by cost."""
