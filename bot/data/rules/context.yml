version: "3.1"

rules:
  - rule: A bare why asks for the reasons
    steps:
      - intent: why_again
      - action: action_why

  - rule: A bare why after a goal climbs the goal tree
    condition: [slot_was_set: [topic: goal]]
    steps:
      - or:
          - intent: why_again
          - intent: more
      - action: action_motive

  - rule: A bare why after the reasons goes into the strongest
    condition: [slot_was_set: [topic: why]]
    steps:
      - intent: why_again
      - action: action_deeper

  - rule: A bare why after a concept goes into its members
    condition: [slot_was_set: [topic: factor]]
    steps:
      - intent: why_again
      - action: action_deeper

  - rule: A bare why after a what-if explains the imagined case
    condition: [slot_was_set: [topic: what_if]]
    steps:
      - intent: why_again
      - action: action_deeper

  - rule: A bare name asks what part that feature played
    steps:
      - intent: mention
      - action: action_factor

  - rule: A bare name or number goes on with the what-if
    condition: [slot_was_set: [topic: what_if]]
    steps:
      - or:
          - intent: mention
          - intent: number
          - intent: digit
      - action: action_what_if

  - rule: A bare name repeats how_to for that feature, and more is other advice
    condition: [slot_was_set: [topic: how_to]]
    steps:
      - or:
          - intent: mention
          - intent: more
      - action: action_how_to

  - rule: A bare name repeats how_to_keep for that feature
    condition: [slot_was_set: [topic: how_to_keep]]
    steps:
      - intent: mention
      - action: action_how_to_keep

  - rule: A bare name repeats define for that feature
    condition: [slot_was_set: [topic: define]]
    steps:
      - intent: mention
      - action: action_define

  - rule: A bare name repeats fairness for that feature
    condition: [slot_was_set: [topic: fairness]]
    steps:
      - intent: mention
      - action: action_fairness

  - rule: A bare name or value narrows a list, and more is its next page
    condition: [slot_was_set: [topic: find]]
    steps:
      - or:
          - intent: mention
          - intent: name_value
          - intent: number
          - intent: more
      - action: action_find

  - rule: A bare name, value or group after a question about many cases varies that question
    condition: [slot_was_set: [topic: group]]
    steps:
      - or:
          - intent: mention
          - intent: name_value
          - intent: find
      - action: action_regroup

  - rule: So may words whose kind is in doubt
    condition: [slot_was_set: [topic: group]]
    steps:
      - intent: nlu_fallback
      - action: action_unsure_of_group

  - rule: A bare value or group after the overview asks what matters for those
    condition: [slot_was_set: [topic: overall]]
    steps:
      - or:
          - intent: name_value
          - intent: find
      - action: action_regroup

  - rule: A bare group after a what-if on many cases tries the same on those
    condition: [slot_was_set: [topic: what_if]]
    steps:
      - intent: find
      - action: action_regroup

  - rule: A bare value is tried
    steps:
      - intent: name_value
      - action: action_what_if

  - rule: A bare number after advice is tried
    condition: [slot_was_set: [topic: how_to]]
    steps:
      - intent: number
      - action: action_what_if

  - rule: A bare number after a span is tried
    condition: [slot_was_set: [topic: how_to_keep]]
    steps:
      - or:
          - intent: number
          - intent: digit
      - action: action_what_if

  - rule: A bare id, or any other bare number, opens that decision
    steps:
      - or:
          - intent: name_decision
          - intent: pick
          - intent: number
          - intent: digit
      - action: action_outcome

  - rule: Give the next reasons
    steps:
      - intent: more
      - action: action_more

  - rule: More after the overview is the rules
    condition: [slot_was_set: [topic: overall]]
    steps:
      - intent: more
      - action: action_overall

  - rule: Give just the main reason
    steps:
      - intent: brief
      - action: action_brief

  - rule: Explain it again in another context
    steps:
      - intent: context
      - action: action_context

  - rule: Ask back when unsure
    steps:
      - intent: nlu_fallback
      - action: action_clarify
