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

  - name: A yes with a question after it is a yes
    decision: 1042
    as: staff
    turns:
      - {ask: I disagree, says: Do you want me to open a review}
      - {ask: "yes, and why was it declined?", understood: [{kind: contest}, {kind: why}], says: I have opened a review}

  - name: Only the main reason is said to be that, and two amounts are compared as amounts
    decision: 1042
    turns:
      - {ask: "was my debt the main reason?", starts: Yes.}
      - {ask: "were my late payments the main reason?", starts: No., says: The main reason was your debt-to-income ratio}
      - {ask: "is my loan higher than my income?", starts: "Of the two, your yearly income is the higher."}
