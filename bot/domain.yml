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
  - compare
  - contest
  - review
  # About the log and the spec
  - find
  - define
  # Read in the light of the conversation
  - why_again
  - mention
  - name_decision
  - name_value
  - context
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
  # About the decider as a whole
  - similar
  - overall
  - performance
  - data
  - method
  - fairness

entities:
  - feature: {influence_conversation: false}
  - outcome: {influence_conversation: false}
  - decision: {influence_conversation: false}
  - amount: {influence_conversation: false}
  - state: {influence_conversation: false}
  - context: {influence_conversation: false}
  - trait: {influence_conversation: false}
  - term: {influence_conversation: false}
  - place: {influence_conversation: false}
  - date: {influence_conversation: false}

# Each turn starts from the slots that whybot stored with the last answer.
slots:
  decider: {type: text, influence_conversation: false, mappings: [{type: custom}]}
  decision: {type: text, influence_conversation: false, mappings: [{type: custom}]}
  # What the last answer was about, which says what a bare "why?", name, value or "more" means.
  topic:
    type: categorical
    values: [goal, why, factor, what_if, how_to, how_to_keep, estimate, define, find, contest, overall, fairness]
    mappings: [{type: custom}]
  # The rest of what the conversation remembers: see actions/memory.py.
  memory: {type: any, mappings: [{type: custom}]}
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
  - action_compare
  - action_contest
  - action_review
  - action_find
  - action_define
  - action_deeper
  - action_more
  - action_brief
  - action_resume
  - action_correct
  - action_help
  - action_greet
  - action_thanks
  - action_out_of_scope
  - action_clarify
  - action_context
  - action_similar
  - action_overall
  - action_performance
  - action_data
  - action_method
  - action_fairness

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
