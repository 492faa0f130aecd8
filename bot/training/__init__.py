"""How we train the parser. An operator never runs this, and it is in no release."""
