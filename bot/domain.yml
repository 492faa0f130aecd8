version: "3.1"

# The intents and the actions are whichever the rules name; whybot lists them when it trains the assistant.

entities:
  - feature: {influence_conversation: false}
  - outcome: {influence_conversation: false}
  - decision: {influence_conversation: false}
  - amount: {influence_conversation: false}
  - unreadable: {influence_conversation: false}
  - state: {influence_conversation: false}
  - context: {influence_conversation: false}
  - trait: {influence_conversation: false}
  - term: {influence_conversation: false}
  - place: {influence_conversation: false}
  - word: {influence_conversation: false}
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
  # The rest of what the conversation remembers: see actions/understanding/memory.py.
  memory: {type: any, mappings: [{type: custom}]}
  # The question that was put aside to ask which decision is meant.
  pending: {type: any, mappings: [{type: custom}]}

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
