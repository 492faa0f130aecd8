version: "3.1"

intents:
  # About one decision
  - why
  - goal
  - motive
  - mechanism
  - timing
  - why_not
  - factor
  - outcome
  - confidence
  - what_if
  - how_to
  - how_to_keep
  # Read in the light of the conversation
  - why_again
  - mention
  - name_decision
  - name_value
  - more
  - brief
  # Small talk
  - help
  - greet
  - thanks
  - goodbye
  - acknowledge
  - upset
  - out_of_scope
  # Told apart from the rest, so that they are declined and not mistaken for another question
  - compare
  - similar
  - find
  - overall
  - performance
  - data
  - method
  - fairness
  - define
  - contest

entities:
  - feature: {influence_conversation: false}
  - outcome: {influence_conversation: false}
  - decision: {influence_conversation: false}
  - amount: {influence_conversation: false}
  - month: {influence_conversation: false}

# Each turn starts from the slots that whybot stored with the last answer.
slots:
  decider: {type: text, influence_conversation: false, mappings: [{type: custom}]}
  decision: {type: text, influence_conversation: false, mappings: [{type: custom}]}
  # The goal that the last answer was about, from which a bare "why?" climbs.
  goal: {type: text, influence_conversation: true, mappings: [{type: custom}]}
  # The reasons already given for this decision.
  said: {type: list, influence_conversation: false, mappings: [{type: custom}]}
  # The features of the last what-if, to which a bare value applies.
  tried: {type: list, influence_conversation: false, mappings: [{type: custom}]}
  # The question that was put aside to ask which decision is meant.
  pending: {type: any, mappings: [{type: custom}]}

actions:
  - action_why
  - action_goal
  - action_motive
  - action_mechanism
  - action_timing
  - action_why_not
  - action_factor
  - action_outcome
  - action_confidence
  - action_what_if
  - action_how_to
  - action_how_to_keep
  - action_more
  - action_brief
  - action_resume
  - action_help
  - action_greet
  - action_thanks
  - action_out_of_scope
  - action_clarify
  - action_decline

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
