version: "3.1"

rules:
  - rule: A bare why asks for the reasons
    steps:
      - intent: why_again
      - action: action_why

  - rule: A bare why after a goal climbs the goal tree
    condition:
      - slot_was_set:
          - goal
    steps:
      - intent: why_again
      - action: action_motive

  - rule: A bare name asks what part that feature played
    steps:
      - intent: mention
      - action: action_factor

  - rule: A bare id opens that decision, and takes up any question that waited for it
    steps:
      - intent: name_decision
      - action: action_resume

  - rule: Give the next reasons
    steps:
      - intent: more
      - action: action_more

  - rule: Give just the main reason
    steps:
      - intent: brief
      - action: action_brief

  - rule: Ask back when unsure
    steps:
      - intent: nlu_fallback
      - action: action_clarify

  - rule: A bare value goes on with the last what-if
    steps:
      - intent: name_value
      - action: action_what_if
