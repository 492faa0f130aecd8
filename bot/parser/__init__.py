"""The learned parser: text and a vocabulary in, the parts of a message out. docs/parser.md explains it."""
