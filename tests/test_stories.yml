version: "3.1"

stories:
  - story: The five sub-questions
    steps:
      - {user: explain this to me please, intent: why}
      - action: action_why
      - {user: what was this supposed to accomplish, intent: goal}
      - action: action_goal
      - {user: why does that aim matter so much to you, intent: motive}
      - action: action_motive
      - {user: how is this decision meant to achieve that, intent: mechanism}
      - action: action_mechanism
      - {user: why did it happen now and not before, intent: timing}
      - action: action_timing
      - {user: why this rather than the other option, intent: why_not}
      - action: action_why_not

  - story: A bare why with no goal in view asks for the reasons
    steps:
      - {user: "why?", intent: why_again}
      - action: action_why

  - story: A bare why after a goal asks for the motive
    steps:
      - {user: what was the aim, intent: goal}
      - action: action_goal
      - slot_was_set: [{topic: goal}]
      - {user: "why?", intent: why_again}
      - action: action_motive

  - story: Small talk
    steps:
      - {user: hello there, intent: greet}
      - action: action_greet
      - {user: recommend me a film, intent: out_of_scope}
      - action: action_out_of_scope
      - {user: thank you, intent: thanks}
      - action: action_thanks
