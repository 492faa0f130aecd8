"""What staff do about one decision: reviews, overrides and corrections."""
