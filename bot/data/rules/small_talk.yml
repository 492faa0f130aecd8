version: "3.1"

rules:
  - rule: Say what can be asked
    steps:
      - or:
          - intent: help
          - intent: upset
      - action: action_help

  - rule: Greet
    steps:
      - intent: greet
      - action: action_greet

  - rule: Take thanks and goodbyes
    steps:
      - or:
          - intent: thanks
          - intent: goodbye
          - intent: acknowledge
      - action: action_thanks

  - rule: Turn down other subjects
    steps:
      - intent: out_of_scope
      - action: action_out_of_scope
