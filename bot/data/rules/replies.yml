version: "3.1"

rules:
  - rule: A suggestion that is sent back means what it was offered for
    steps:
      - intent: suggestion
      - action: action_suggestion

  - rule: An id, a date or a place says which decision
    condition: [slot_was_set: [awaited: decision]]
    steps:
      - or:
          - intent: name_decision
          - intent: name_value
          - intent: pick
          - intent: number
          - intent: digit
      - action: action_give_decision

  - rule: A name says which feature
    condition: [slot_was_set: [awaited: feature]]
    steps:
      - intent: mention
      - action: action_give_feature

  - rule: A place or its number says which feature
    condition: [slot_was_set: [awaited: feature]]
    steps:
      - or:
          - intent: pick
          - intent: digit
      - action: action_pick

  - rule: A place or its number picks from a list
    condition: [slot_was_set: [awaited: choice]]
    steps:
      - or:
          - intent: pick
          - intent: digit
      - action: action_pick

  - rule: A place picks one of the values that were listed
    condition: [slot_was_set: [awaited: value]]
    steps:
      - intent: pick
      - action: action_pick

  - rule: A value is the estimate to aim for
    condition: [slot_was_set: [topic: estimate]]
    steps:
      - or:
          - intent: name_value
          - intent: number
          - intent: digit
      - action: action_how_to

  - rule: A value after an objection is the correction that was asked for
    condition: [slot_was_set: [topic: contest]]
    steps:
      - or:
          - intent: name_value
          - intent: number
          - intent: digit
      - action: action_contest

  - rule: A statement after an objection may be that correction
    condition: [slot_was_set: [topic: contest]]
    steps:
      - or:
          - intent: factor
          - intent: outcome
          - intent: what_if
          - intent: nlu_fallback
      - action: action_correct

  - rule: Yes confirms what was asked, and a mere "ok" gets the question again
    condition: [slot_was_set: [awaited: "yes"]]
    steps:
      - or:
          - intent: affirm
          - intent: acknowledge
      - action: action_agree

  - rule: Yes takes the one decision that was offered
    condition: [slot_was_set: [awaited: decision]]
    steps:
      - intent: affirm
      - action: action_agree

  - rule: Yes takes the one feature that was offered
    condition: [slot_was_set: [awaited: feature]]
    steps:
      - intent: affirm
      - action: action_agree

  - rule: Yes takes the one value that was offered
    condition: [slot_was_set: [awaited: value]]
    steps:
      - intent: affirm
      - action: action_agree

  - rule: Yes takes the one choice that was offered
    condition: [slot_was_set: [awaited: choice]]
    steps:
      - intent: affirm
      - action: action_agree

  - rule: No drops whatever was asked
    steps:
      - intent: deny
      - action: action_decline
