version: "3.1"

rules:
  - rule: Show cases like this one
    steps:
      - intent: similar
      - action: action_similar

  - rule: Describe how it decides in general
    steps:
      - intent: overall
      - action: action_overall

  - rule: Say how accurate it is
    steps:
      - intent: performance
      - action: action_performance

  - rule: Describe its data
    steps:
      - intent: data
      - action: action_data

  - rule: Say how it was built
    steps:
      - intent: method
      - action: action_method

  - rule: Show how protected characteristics bear on it
    steps:
      - intent: fairness
      - action: action_fairness

  - rule: Say where it goes wrong
    steps:
      - intent: mistakes
      - action: action_mistakes
