conversations:
  - name: A context switches goals, concepts and words, and stays switched
    decider: demo-loans
    decision: 1042
    turns:
      - {ask: explain it in financial terms, kind: why, says: [lend only what people can repay, Affordability]}
      - {ask: and ethically?, kind: why, facts: {context: ethical}, says: [nobody worse off, Risk of hardship, Burden of debt]}
      - {ask: what was the goal, says: nobody worse off}
      - {ask: did my savings matter, says: safety net}
      - {ask: what about my previous application, decision: 1017}
      - {ask: what was the goal, says: what they cannot help}
      - {ask: explain it in legal terms, says: in financial terms or in ethical terms}

  - name: A soft football is good for play and bad by the rules
    decider: demo-football
    decision: B1
    turns:
      - ask: explain it in terms of play
        says: ["10.5 PSI** (typical: 12.5 PSI): very important, and very favourable", "**throwability** (size, shape and pressure)"]
      - ask: and in terms of the rules?
        says: ["10.5 PSI** (typical: 12.5 PSI): very important, and very unfavourable", not what made the decision]
      - {ask: did the shape matter, kind: factor, says: [of no importance, not what made the decision]}

  - name: An agent answers the five sub-questions in the first person
    decider: demo-frog
    decision: 3
    turns:
      - {ask: what were you trying to do, kind: goal, says: I was trying to get nearer to the far side}
      - {ask: why?, kind: motive, starts: Because I want to reach my home square}
      - {ask: how does going forward help with that, kind: mechanism, says: one lane fewer to cross}
      - {ask: why not earlier, kind: timing, says: [the square ahead had just come free, "at step 2, I waited"]}
      - {ask: why didn't you go left, kind: why_not, facts: {foil: left}, says: I did not go left because}

  - name: A step can be named by its action or its number, and has a focused and a complete view
    decider: demo-frog
    decision: 3
    turns:
      - {ask: why did you wait, kind: why, decision: 2, starts: "At step 2, I waited"}
      - {ask: in short, kind: brief, facts: {view: focused}, says: I waited because a lorry was one step from the square ahead}
      - {ask: tell me more, kind: more, facts: {view: complete}, says: [I was trying to keep out of the way, What prompted it]}
      - {ask: why did you go left, decision: 6}
      - {ask: why did you go right at step 3, decision: 3, starts: I did not go right.}

  - name: After a failure the agent gives the complete view unasked
    decider: demo-frog
    decision: 22
    turns:
      - {ask: why did you do that, facts: {view: complete}, says: and a lorry hit me}

  - name: The model as a whole
    decider: demo-loans
    decision: 1042
    turns:
      - {ask: what matters most in general, kind: overall, says: [Debt-to-income ratio, Late payments]}
      - {ask: what else, kind: overall, says: [Otherwise, fall to “otherwise”, agree with]}
      - {ask: give me the rules in terms of housing, kind: overall, facts: {rules: {around: housing}}, says: With housing}
      - {ask: how does income affect the result in general, kind: factor, says: [On average, In this application]}
      - {ask: what kind of model is it, kind: method, says: [logistic regression, 70%]}
      - {ask: what data was it trained on, kind: data, facts: {count: 8000}}
      - {ask: what is the average income in the training data for people over 60, kind: data, says: age above 60 years}
      - {ask: how accurate is the model for people over 50, kind: performance, says: [did not learn from, age above 50 years]}
      - {ask: what happened to people like me, kind: similar, facts: {count: 50}, never_says: row}

  - name: Its errors are counted, and a subject's own data is pointed to
    decider: demo-loans
    decision: 1042
    turns:
      - {ask: where does the model go wrong, kind: mistakes, facts: {measured: [{source: held_out}]}}
      - {ask: please send me a copy of my data, kind: my_data, says: our lending team}

  - name: With no test on record, no accuracy is claimed
    decider: exam
    decision: low
    turns:
      - {ask: how accurate is the model, kind: performance, starts: I cannot say}

  - name: A column that the model never sees is not cleared without naming its stand-in
    decider: demo-loans
    decision: 1042
    turns:
      - {ask: is it because of my age, says: [not given your age, length of credit history], never_says: No.}
      - {ask: what if I was 25 years old, kind: what_if, says: length of credit history}
      - {ask: what would it take if I were older, says: length of credit history}
      - {ask: is the model biased, kind: fairness, says: [length of credit history, would be approved]}

  - name: A what-if runs through the declared causes, and says what else moved
    decider: houses
    decision: H1
    turns:
      - ask: what if it had 4 rooms
        facts: {changes: {rooms: 4}, caused: {area: 90, windows: 10}, score: 98}
        says: I moved area and windows too
      - {ask: what if windows was 12, facts: {score: 74}, says: This too is an estimate, never_says: moved}
      - {ask: did the windows matter, says: [no importance, area], never_says: No.}
      - {ask: is the model fair, kind: fairness, says: "**Rooms** is meant to lower"}

  - name: A characteristic that is not on record is said not to be, and no other is put in its place
    decider: demo-loans
    decision: 1042
    turns:
      - {ask: is this racist, kind: fairness, starts: I find no detail for race, never_says: credit history}
      - {ask: is it because I'm black, starts: I find no detail for race}

  - name: A feature's name is not taken for one of its categories
    decider: demo-loans
    decision: 1042
    turns:
      - {ask: what is the distribution of housing in the data, kind: data, facts: {filters: []}, says: mortgaged}

  - name: A question that could be of two kinds is asked back
    decider: demo-loans
    decision: 1042
    turns:
      - {ask: close reasons, kind: clarify}

  - name: A what-if about the cutoff is not put to a feature
    decider: demo-loans
    decision: 1012
    turns:
      - {ask: "what if the cutoff were 60%?", facts: {at_least: 0.6, outcome: "yes"}, says: instead of 70%}
      - {ask: would it have passed under the old cutoff, says: under the earlier cutoff}

  - name: No part of a filter is dropped in silence
    decider: demo-loans
    decision: 1042
    as: staff
    turns:
      - {ask: how many applicants who don't rent were approved, facts: {count: 23}, says: other than “rented”}
      - {ask: how many applicants with housing rented were approved, facts: {count: 21}, never_says: and housing}
      - {ask: how many decisions were overridden, facts: {count: 1}}
      - {ask: how many of those were approved, facts: {count: 1}}
      - {ask: how accurate is the model for renters, says: housing “rented”}
      - {ask: is the model less accurate for people my age, starts: I cannot answer that for the group, never_says: was right}
      - {ask: which feature matters least in general, says: the result least}

  - name: A value in another unit is converted, and legality is a context
    decider: demo-football
    decision: B1
    turns:
      - {ask: what if the pressure was 0.9 bar, facts: {changes: {pressure: 13.05}}}
      - {ask: what if the pressure was 12 instead, facts: {changes: {pressure: 12}}}
      - {ask: is that fair and legal, says: very unfavourable}

  - name: An agent says how a step ended, and goes on to the next
    decider: demo-frog
    decision: 21
    turns:
      - {ask: what did you do next, decision: 22, says: a lorry hit me}

  - name: The subject is told whether a person decided
    decider: demo-loans
    decision: 1042
    turns:
      - {ask: did a human even look at this, starts: No.}
