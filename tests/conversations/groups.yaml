conversations:
  - name: A bare group asks the last question again of those
    decider: demo-loans
    as: staff
    turns:
      - {ask: how accurate is the model, kind: performance}
      - {ask: and for renters, kind: performance, says: housing “rented”}
      - {ask: what if income rose by 5000 for everyone, kind: what_if, facts: {count: 60}}
      - {ask: and for renters, kind: what_if, facts: {count: 30}, says: "£5,000 higher"}

  - name: After a list, they are those of the list, and a group's reasons are for the outcome that was named
    decider: demo-loans
    decision: 1042
    as: staff
    turns:
      - {ask: list the approved applications, facts: {count: 44}}
      - {ask: why were they approved, kind: why, facts: {count: 44, outcome: "yes"}}
      - {ask: why are renters declined?, kind: why, facts: {count: 30, outcome: "no"}, says: the main reasons}
      - {ask: show declined owners, facts: {count: 2}}

  - name: A change holds for both halves of a question
    decider: demo-loans
    as: staff
    turns:
      - ask: what would happen if everyone's income fell by 5000, and how accurate would the model be?
        understood: [{kind: what_if}, {kind: performance, changes: {income: {by: -5000}}}]

  - name: Two months are just those two
    decider: pay
    as: staff
    turns:
      - {ask: how many were decided in February or May, facts: {count: 2}}

  - name: A sign is a limit
    decider: plans
    as: staff
    turns:
      - {ask: how many have a negative balance, facts: {count: 1}, says: below $0}
      - {ask: how many with a positive balance, facts: {count: 0}, says: above $0}

  - name: With several deciders it asks which, and takes a part of a name
    as: staff
    turns:
      - {ask: how accurate is the model, starts: Which model do you mean}
      - {ask: the loans one, kind: performance, says: "On 2,000 cases"}
      - {ask: what data was the rents model trained on, kind: data, facts: {count: 99}}

  - name: A decider is picked by its place
    as: staff
    turns:
      - {ask: what data was it trained on, starts: "Which model do you mean: cards,"}
      - {ask: the first, kind: data, facts: {count: 432}}
