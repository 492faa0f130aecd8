# In `cards`, the chance of repayment is 1.1 − debt / income. It takes 0.8 to be approved, and 0.5 to be referred.
conversations:
  - name: A what-if runs the whole rule again, and derived features follow
    decider: cards
    decision: C1
    turns:
      - ask: what if my income was 25k
        kind: what_if
        facts: {changes: {income: 25000}, follows: {ratio: 32}, outcome: referred, score: 0.78}
        says: ["would still be referred", "The lowest value at which it is approved is $27,000", not a promise]
      - {ask: and 40?, kind: what_if, facts: {changes: {income: 40000}, outcome: approved, score: 0.9}}
      - {ask: what if my rent was 15000, understood: [{kind: what_if, changes: null}], starts: I cannot try that, never_says: "income at"}
      - {ask: would I be approved if I halved my debt, starts: Yes., facts: {changes: {debt: 4000}}}
      - {ask: what if my debt rose by 2000 and my income was 50k, facts: {changes: {debt: 10000, income: 50000}, outcome: held}}
      - {ask: what if my debt fell by 9000, says: below zero}

  - name: Advice names the sources, in the spec's steps
    decider: cards
    decision: C1
    turns:
      - ask: what would it take
        kind: how_to
        facts: {options: [{changes: {debt: 6000}, outcome: approved, score: 0.8}, {changes: {income: 27000}}]}
      - {ask: what would it take without changing my debt, facts: {options: [{changes: {income: 27000}}]}, never_says: "$6,000"}
      - {ask: what is the highest debt that would be approved, says: ["$6,000", smallest change]}

  - name: An outcome holds within a span
    decider: cards
    decision: C4
    turns:
      - {ask: how far can my debt go up before the result changes, kind: how_to_keep, says: "up to $6,000"}
      - {ask: how low can my income go and still be approved, says: "from $14,000 up"}

  - name: Bands are explained by the score that divides them
    decider: cards
    decision: C1
    turns:
      - {ask: why, says: ["was referred", "at 70%", It takes 80% to be approved], facts: {score: 0.7, reasons: [{feature: ratio}]}}
      - {ask: why not declined?, says: was not below 50%}
      - {ask: why not held?, says: only under a rule}
      - {ask: what changed, facts: {comparison: {causes: [cutoff]}}, says: the score bands changed}

  - name: A rule that decided is named instead of the score
    decider: cards
    decision: C2
    turns:
      - {ask: why, says: [by a fixed rule, must be 18 or over, "Age, 17"], never_says: chance, facts: {standing: rule, reasons: []}}
      - {ask: is it because of my debt, starts: No.}
      - {ask: what would it take, starts: Nothing that can be changed, facts: {options: [], impossible: true}}
      - {ask: what if I was 18, facts: {changes: {age: 18}, outcome: approved}}

  - name: A rule after the model says what the model gave
    decider: cards
    decision: C3
    turns:
      - {ask: why, says: [was held, the model had it approved]}
      - {ask: what would it take, facts: {options: [{changes: {debt: 9000}}]}}

  - name: A what-if asks for what is missing
    decider: demo-loans
    decision: 1042
    turns:
      - {ask: what if I earned more, kind: what_if, says: What value should I try}
      - {ask: 60k, facts: {changes: {income: 60000}}}
      - {ask: what if I had 2.5 late payments, says: whole number}
      - {ask: what if my loan went from 18000 to 10000, facts: {changes: {loan_amount: 10000}}}
      - {ask: what if I had 6 more months in my job, facts: {changes: {years_in_job: 9.5}}}
      - {ask: what if I had no late payments and earned 20% more, facts: {changes: {late_payments: 0, income: 50400}}}
      - {ask: what if my housing were mortgaged, facts: {changes: {housing: mortgage}}}
      - {ask: whats the largest loan i could get, kind: how_to, facts: {only: [loan_amount]}}
      - {ask: open decision 1017, kind: outcome, decision: 1017}

  - name: A regressor is given a figure to reach
    decider: rents
    decision: F0
    turns:
      - {ask: what would it take, says: the figure to aim for}
      - {ask: "what would it take to reach 1,300", facts: {options: [{changes: {area: 98}, score: 1300.0}]}}
      - {ask: what if the area were 50, says: "€820, instead of €1,020"}

  - name: A figure for a detail that the model does not have is not put to another
    decider: demo-loans
    decision: "1042"
    turns:
      - ask: what if my rent was 9000
        understood: [{kind: what_if, changes: null}]
        starts: I cannot try that
        never_says: [would be, would still be]
      - ask: what if my blood pressure was 30
        understood: [{kind: what_if, changes: null}]
        starts: I cannot try that
        never_says: [would be, would still be]

  - name: What a person says that they cannot do is not advised
    decider: demo-loans
    decision: "1042"
    turns:
      - {ask: i cant earn more, kind: how_to, facts: {excluded: [income]}, never_says: yearly income at}

  - name: The gentlest way is offered beside the shortest, and can be picked
    decider: demo-loans
    decision: "1042"
    turns:
      - {ask: what would it take, says: [Smaller steps, not a promise], never_says: "£105,100"}
      - {ask: the second one, kind: what_if, facts: {outcome: "yes"}, never_says: not a promise}
