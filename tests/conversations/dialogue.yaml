decider: demo-loans

conversations:
  - name: Each bare why goes one level deeper, until there is none
    decision: 1042
    turns:
      - {ask: why was I declined, kind: why}
      - {ask: why?, kind: factor, facts: {findings: [{feature: affordability}]}}
      - {ask: but why, kind: factor, facts: {findings: [{feature: debt_to_income}]}}
      - {ask: why?, starts: That is as deep as I can go.}

  - name: The feature in focus carries over
    decision: 1042
    turns:
      - {ask: did my debt matter, kind: factor}
      - {ask: what does that mean, kind: define, says: [the share of monthly income, "For this application: 48%"]}
      - {ask: what if it was 30%, kind: what_if, facts: {changes: {debt_to_income: 30}}}
      - {ask: how low would it have to be, kind: how_to, facts: {only: [debt_to_income]}}

  - name: The what-if in focus can be added to, and asked about
    decision: 1042
    turns:
      - {ask: what if I borrow 12k, facts: {changes: {loan_amount: 12000}}}
      - {ask: what if I also had no late payments, facts: {changes: {loan_amount: 12000, late_payments: 0}}}
      - {ask: why?, kind: why, says: ["£12,000", would then be], never_says: "late payments, 1"}
      - {ask: what if I earned 50k, facts: {changes: {income: 50000}}, never_says: "£12,000"}

  - name: A bare name repeats the last question for that feature
    decision: 1017
    turns:
      - {ask: how far can my income fall before the result changes, kind: how_to_keep}
      - {ask: and my savings?, kind: how_to_keep, facts: {spans: [{feature: savings}]}}

  - name: More advice is other advice
    decider: exam
    decision: low
    turns:
      - {ask: what would it take, kind: how_to, says: [maths, essay]}
      - {ask: what else, kind: how_to, facts: {options: []}}

  - name: Any answer can be had shorter
    decision: 1042
    turns:
      - {ask: why now, kind: timing, says: savings}
      - {ask: shorter please, kind: brief, says: because your details changed, never_says: savings}

  - name: A message that names a feature or an outcome is never turned away as off the subject
    decision: 1042
    turns:
      - {ask: i earn good money!!, understood: [{kind: factor, features: [income]}], never_says: I cannot help with that}
      - {ask: you aproved me in october!!, kind: timing, starts: I can find no earlier application dated October, never_says: I cannot help with that}

  - name: The subject can be changed instead of answering
    decision: 1042
    turns:
      - {ask: what if I earned more, says: What value should I try}
      - {ask: "never mind, what was the goal?", kind: goal}

  - name: A decision can be picked by its place or its date
    decision: 1042
    turns:
      - {ask: why was my previous application approved, decision: 1017}
      - {ask: how close was my latest application, kind: confidence, decision: 1042}
      - {ask: what was decided on 8 January 2026, decision: 1017}
      - {ask: what was decided in August, starts: I can find no application from then}

  - name: A feature is found by meaning, and the answer says which
    decision: 1042
    turns:
      - {ask: did my occupation matter, kind: factor, says: time in job}
      - {ask: what if I made 100k a year, facts: {changes: {income: 100000}}}

  - name: Values are converted to the feature's unit, and a likely misreading is asked about
    decision: 1042
    turns:
      - {ask: what if my time in job was 18 months, facts: {changes: {years_in_job: 1.5}}}
      - {ask: what if my credit history was 20 years, facts: {changes: {credit_history: 20}}}
      - {ask: what if I earned 4000 a month, facts: {changes: {income: 48000}}}
      - {ask: what if I knocked 5k off the loan, facts: {changes: {loan_amount: 13000}}}
      - {ask: what if I cut my debt by half, facts: {changes: {debt_to_income: 24}}}
      - {ask: what if my DTI was 0.3, facts: {changes: {debt_to_income: 30}}}
      - {ask: what if I borrow 12.000, starts: I am not sure how to read “12.000”}
      - {ask: "if I earned 60k how much could I borrow", understood: [{kind: how_to, features: [loan_amount], changes: {income: {to: 60000}}}], says: smallest change}

  - name: Two decisions are set side by side
    decider: exam
    as: staff
    turns:
      - ask: compare J2 and J1
        kind: compare
        decision: J2
        facts: {other: {decision_id: J1}, comparison: {changes: [{feature: maths, decisive: true}]}}
        says: ["Maths: 1 against 6", J2 would have been admitted]

  - name: A subject can compare only their own
    decision: 1042
    turns:
      - {ask: compare it with my previous application, kind: compare, says: "48% against 29%"}
      - {ask: compare it with 1051, starts: I can find no decision}

  - name: Decisions are counted and listed with filters
    decider: cards
    as: staff
    turns:
      - {ask: how many applications were declined, kind: find, starts: 2 of the 6 applications were declined.}
      - {ask: list the applications with debt over 8000, facts: {count: 2, decisions: [{decision_id: C5}, {decision_id: C3}]}}
      - {ask: show all applications with debt between 4000 and 8000, facts: {count: 3}}
      - {ask: how many declined applications have an income of at least 20k, facts: {count: 1}}
      - {ask: list the applications with a hat size over 7, starts: I could not tell}

  - name: A list comes in pages that do not repeat
    as: staff
    turns:
      - {ask: list all decisions from January 2026, kind: find, facts: {count: 6}}
      - {ask: list the decisions, facts: {count: 60, decisions: [{decision_id: "1060"}]}, offers: Show more}
      - {ask: Show more, kind: find, facts: {decisions: [{decision_id: "1055"}]}, never_says: "1060"}
      - {ask: Open decision 1055, kind: outcome, decision: 1055}

  - name: A subject's list holds their own decisions alone
    decision: 1042
    turns:
      - {ask: list all the applications, facts: {count: 2, total: 2}, starts: You have 2 applications}

  - name: Words are defined from the spec and the glossary
    decision: 1042
    turns:
      - {ask: what does utility mean, kind: define, says: how good its actual value is}
      - {ask: what do you mean by affordability, says: [taken together, loan amount]}
      - {ask: what does declined mean, says: is below 70%}
      - {ask: what does the word cutoff mean, says: Here it is 70%}
      - {ask: what does amortisation mean, starts: I have no definition}

  - name: Contesting opens one review
    decision: 1051
    turns:
      - {ask: I disagree with this decision, kind: contest, facts: {opened: true}, says: [opened a review, our lending team]}
      - {ask: "my data is wrong, my income is 52000", kind: contest, facts: {opened: false}, says: "should be £52,000; on record it is £17,000"}

  - name: A three-class decider takes what-ifs and gives advice for each outcome
    decider: triage
    decision: P1
    turns:
      - {ask: what if the fever was 1, facts: {outcome: home}}
      - {ask: what would it take to get clinic, facts: {options: [{outcome: clinic}, {changes: {cough: 4}, outcome: clinic}]}}

  - name: A regressor's estimates are listed and compared
    decider: rents
    as: staff
    turns:
      - {ask: list the flats with an area above 80, facts: {count: 1}, says: "F1: estimated at €1,220"}
      - {ask: compare F1 with F0, says: "Area: 90 against 70"}

  - name: A figure goes to the feature that its words, unit and size fit, and no change is invented
    decision: 1042
    turns:
      - {ask: what if I had 11000 in the bank, facts: {changes: {savings: 11000}}}
      - {ask: "what if I took £1,500 out of savings", facts: {changes: {savings: 2500}}}
      - {ask: what if I had a monthly salary of 5000, facts: {changes: {income: 60000}}}
      - {ask: what if it was for university, facts: {changes: {purpose: education}}}
      - {ask: what if that late payment was wiped from my file, facts: {changes: {late_payments: 0}}, never_says: housing}

  - name: An objection is to the refusal, though the talk has wandered to an approval
    decision: 1042
    turns:
      - {ask: did anyone actually read it, starts: No., never_says: really happened}
      - {ask: why was my previous application approved, decision: 1017}
      - {ask: "What would make it stronger?", decision: 1017}
      - {ask: so what do i have to do, kind: how_to, decision: 1042, says: would be approved}
      - {ask: why was my previous application approved, decision: 1017}
      - {ask: I want a person to review this, kind: contest, decision: 1042}
