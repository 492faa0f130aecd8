version: "3.1"

# The intents and the actions are whichever the rules name; whybot lists them when it trains the assistant.

# Each turn starts from the slots that whybot stored with the last answer.
slots:
  decider: {type: text, influence_conversation: false, mappings: [{type: custom}]}
  decision: {type: text, influence_conversation: false, mappings: [{type: custom}]}
  # What the last answer was about, which says what a bare "why?", name, value or "more" means.
  topic:
    type: categorical
    values: [goal, why, factor, what_if, how_to, how_to_keep, estimate, define, find, group, contest, overall, fairness]
    mappings: [{type: custom}]
  # What the last answer asked for. After a list, it is a choice.
  awaited:
    type: categorical
    values: [decision, feature, value, choice, "yes"]
    mappings: [{type: custom}]
  # The rest of what the conversation remembers: see actions/understanding/memory.py.
  memory: {type: any, mappings: [{type: custom}]}

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
