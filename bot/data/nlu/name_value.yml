version: "3.1"
nlu:
- intent: name_value
  examples: |
