version: "3.1"

rules:
  - rule: Say what can be asked
    steps:
      - intent: help
      - action: action_help

  - rule: Take a complaint kindly
    steps:
      - intent: upset
      - action: action_upset

  - rule: Greet
    steps:
      - intent: greet
      - action: action_greet

  - rule: Take thanks
    steps:
      - intent: thanks
      - action: action_thanks

  - rule: Say goodbye
    steps:
      - intent: goodbye
      - action: action_goodbye

  - rule: Take an acknowledgement, or a yes that answers nothing
    steps:
      - or:
          - intent: acknowledge
          - intent: affirm
      - action: action_acknowledge

  - rule: Turn down other subjects
    steps:
      - intent: out_of_scope
      - action: action_out_of_scope

  - rule: Say that only English is spoken
    steps:
      - intent: foreign
      - action: action_foreign
