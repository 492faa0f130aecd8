recipe: default.v1
assistant_id: whybot
language: en

pipeline:
  - name: bot.component.RequestParser
    # Either reading gets a fitting answer, so doubt between them is no reason to ask back.
    alike:
      - [why, why_again, why_not, overall]
      - [factor, mention]
      - [what_if, name_value]
      - [find, name_value]
      - [how_to, how_to_keep]
      - [outcome, confidence, name_decision, pick]
      - [performance, mistakes]
      - [thanks, goodbye, acknowledge]
      - [help, upset]
  # A confident answer to another question is the worst outcome, so ask back when in doubt.
  - name: FallbackClassifier
    threshold: 0.6
    ambiguity_threshold: 0.1

policies:
  - name: RulePolicy
    core_fallback_action_name: action_help
