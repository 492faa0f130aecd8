version: "3.1"

rules:
  - rule: Give the main reasons
    steps:
      - intent: why
      - action: action_why

  - rule: Name the goal
    steps:
      - intent: goal
      - action: action_goal

  - rule: Name the goal behind the goal
    steps:
      - intent: motive
      - action: action_motive

  - rule: Say how the decision serves its goal
    steps:
      - intent: mechanism
      - action: action_mechanism

  - rule: Compare with earlier decisions
    steps:
      - intent: timing
      - action: action_timing

  - rule: Contrast with another outcome
    steps:
      - intent: why_not
      - action: action_why_not

  - rule: Say what part one feature played
    steps:
      - intent: factor
      - action: action_factor

  - rule: Say what was decided
    steps:
      - intent: outcome
      - action: action_outcome

  - rule: Say how close it was
    steps:
      - intent: confidence
      - action: action_confidence

  - rule: Run the decision again with other details
    steps:
      - intent: what_if
      - action: action_what_if

  - rule: Search for what would give another outcome
    steps:
      - intent: how_to
      - action: action_how_to

  - rule: Say how far a feature can move
    steps:
      - intent: how_to_keep
      - action: action_how_to_keep

  - rule: Set two decisions side by side
    steps:
      - intent: compare
      - action: action_compare

  - rule: Open a review
    steps:
      - intent: contest
      - action: action_contest

  - rule: List and count decisions
    steps:
      - intent: find
      - action: action_find

  - rule: Say what a word means
    steps:
      - intent: define
      - action: action_define

  - rule: Say how a review stands
    steps:
      - intent: review
      - action: action_review

  - rule: Ask whether to withdraw an objection
    steps:
      - intent: withdraw
      - action: action_withdraw

  - rule: Say what can be done about a person's own data
    steps:
      - intent: my_data
      - action: action_my_data
