version: "3.1"

# The parser comes trained. But with no example at all, Rasa would leave the pipeline out of its model.
nlu:
  - intent: greet
    examples: |
      - hello
      - good morning
