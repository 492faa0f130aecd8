"""What several kinds of question share: the case, its reasons, advice, goals and comparisons."""
