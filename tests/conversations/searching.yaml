# The decider is in examples.py: 501 and 504 are "<=50K", and 502 and 503 are ">50K". 501 and 502 are women.
decider: pay

conversations:
  - name: An outcome that is written with signs is no limit on a feature
    as: staff
    turns:
      - {ask: how many were predicted >50K, facts: {count: 2, search: {outcomes: [">50K"], filters: []}}}
      - {ask: how many women were predicted over 50k, facts: {count: 1, decisions: [{decision_id: 502}], left_out: []}}
      - {ask: and men?, facts: {count: 1, decisions: [{decision_id: 503}]}}

  - name: Several values of one feature are alternatives, and a share is of those asked about
    as: staff
    turns:
      - {ask: list people with a masters or doctorate, facts: {count: 3}, says: "degree “Masters” or “Doctorate”"}
      - {ask: what percent of women were >50K, facts: {count: 1, out_of: 2}, says: 50%}

  - name: A search says what it could not use
    as: staff
    turns:
      - {ask: how many left-handed women are there, facts: {count: 2}, starts: I could not search by}
      - {ask: how many were declined, starts: I could not search by “declined”}
      - {ask: show me the most expensive ones, starts: I cannot rank}

  - name: Dates are those of the log's last months, and a feature's year is no date
    as: staff
    turns:
      - {ask: how many were decided in November, facts: {count: 1, search: {since: "2025-11-01"}}}
      - {ask: how many were decided between March and June 2025, facts: {count: 2, search: {filters: []}}}
      - {ask: how many decisions in Q1 2025, facts: {count: 2}}
      - {ask: how many with year hired before 2000, facts: {count: 1, search: {before: null}}}
      - {ask: open the first one, decision: 501}

  - name: An id in a question is followed, and the answer says whose it is
    as: staff
    decision: 501
    turns:
      - {ask: what if 504 had 50 hours, decision: 504, facts: {changes: {hours: 50}}, says: That is about case 504, offers: Open decision 501}
      - {ask: why 502, decision: 502}
      - {ask: show w-2, decision: 503}

  - name: Two classes have a cutoff of a half, and one class's chance is quoted throughout
    decision: 504
    turns:
      - {ask: what if the cutoff were 80%, says: With a cutoff of 80% instead of 50%, facts: {outcome: ">50K"}}
      - {ask: what if my hours were 60, says: "chance of “<=50K”: 12%"}
      - {ask: what if I had a phd, facts: {changes: {degree: Doctorate}}, never_says: hours}

  - name: A figure is put on record only for a feature that was named, and a review can be withdrawn
    decision: 504
    turns:
      - {ask: I want to withdraw my complaint, starts: No review}
      - {ask: "this is wrong, I want to appeal, I actually earn 62", facts: {opened: true}, understood: [{kind: contest, stated: null}], never_says: correction}
      - {ask: I want to withdraw my complaint, starts: Do you want me to tell staff}
      - {ask: yes please, starts: I have told staff}

  - name: A regressor's log is searched by its estimate, and a detail is said to raise or lower it
    decider: rents
    as: staff
    turns:
      - {ask: how many were valued over 1100, facts: {count: 1}, says: "estimated above €1,100"}
      - {ask: did the distance matter for F1, says: lowered the estimate}

  - name: It is the feature that was last spoken of, and more advice is other advice
    decider: demo-loans
    decision: 1042
    turns:
      - {ask: is it just because of my debts, kind: factor}
      - {ask: "if it's about 30, would i get the loan", facts: {changes: {debt_to_income: 30}}}
      - {ask: what would it take, kind: how_to}
      - {ask: "i cant do that, is there another way", says: no change to}
