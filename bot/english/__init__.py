"""English words: their stems, everyday synonyms and directions. It knows no decider and no encoder."""
