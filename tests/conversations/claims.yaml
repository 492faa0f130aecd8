decider: demo-loans

conversations:
  - name: A negated question gets the fact, and an opposite with no negation its own word
    decision: 1042
    turns:
      - {ask: "so I wasn't approved?", starts: Application 1042 was declined}
      - {ask: "did my savings matter less than my debts?", starts: Yes.}
      - {ask: "is the cutoff the same as before?", starts: Yes. The cutoff has not changed}
      - {ask: "was my score above 50%?", starts: No., says: 42%}

  - name: The model's own result is told apart from what a person decided
    decision: 1050
    turns:
      - {ask: "did the model approve it?", starts: No. Our scoring model itself had it declined.}
      - {ask: "was it approved?", starts: Yes.}
