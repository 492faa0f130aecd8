"""The part that features played in a decision."""
