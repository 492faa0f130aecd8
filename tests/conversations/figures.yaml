# 1042 has an income of £42,000, a loan of £18,000 and savings of £4,000.
decider: demo-loans

conversations:
  - name: A figure is read whole, however it is spelt
    decision: 1042
    turns:
      - {ask: what if my income was 2 billion, facts: {changes: {income: 2000000000}}}
      - {ask: what if my savings were 2 500, facts: {changes: {savings: 2500}}}
      - {ask: "what if my savings were 1'500", facts: {changes: {savings: 1500}}}
      - {ask: what if I borrowed half a million, facts: {changes: {loan_amount: 500000}, named: [loan_amount]}}
      - {ask: what if my income was a million and a half, facts: {changes: {income: 1500000}}}
      - {ask: what if my savings was -£500, facts: {fault: negative}}
      - {ask: what if my savings changed by -500, facts: {changes: {savings: 3500}}}

  - name: A bound is tried at the bound, and the answer speaks for what lies beyond
    decision: 1042
    turns:
      - ask: what if I borrowed less than 8000
        facts: {changes: {loan_amount: 8000}, outcome: "no", bounds: [{direction: -1, turn: {outcome: "yes"}}]}
        says: With a lower value, the result changes at
      - ask: what if I borrowed 30k or more
        facts: {changes: {loan_amount: 30000}, outcome: "no", bounds: [{direction: 1, turn: null}]}
        says: I found no higher value that changes the result
      - {ask: what if my income fell by more than 5k, facts: {changes: {income: 37000}, bounds: [{direction: -1}]}}
      - {ask: what if my income went up to 50k, facts: {changes: {income: 50000}, bounds: []}}

  - name: A figure that cannot be read is quoted and asked about
    decision: 1042
    turns:
      - {ask: "what if my income was 60k and my savings 12,00", starts: "I am not sure how to read “12,00”"}
      - {ask: what if I earned between 50 and 60k, says: “between 50 and 60k” is a range}
      - {ask: what if I had 0 late payments in the last few years, facts: {changes: {late_payments: 0}}}

  - name: A search honours ranges and negated tests
    as: staff
    turns:
      - ask: how many with income not above 100k were declined
        facts: {search: {outcomes: ["no"], filters: [{feature: income, test: at_most, value: 100000}]}}
      - ask: how many have income between 100 and 200k
        facts: &range
          search:
            subject_id: null
            filters: [{feature: income, test: at_least, value: 100000}, {feature: income, test: at_most, value: 200000}]
      - {ask: how many have income 100-200k, facts: *range}
      - {ask: how many were decided on 8/5/2026, says: “8/5/2026”}

  - name: A search honours every period
    as: staff
    turns:
      - {ask: how many were decided before Q3 2026, facts: {search: {since: null, before: "2026-07-01"}}}
      - {ask: how many were decided since Q2 2026, facts: {search: {since: "2026-04-01", before: null}}}
      - {ask: how many were decided until March 2026, facts: {search: {since: null, before: "2026-04-01"}}}
      - {ask: list those from November to February 2026, facts: {search: {since: "2025-11-01", before: "2026-03-01"}}}
      - {ask: how many were declined last week, facts: {search: {filters: []}}, says: were declined from}
      - {ask: how many were declined in the past 3 months, facts: {search: {filters: []}}, says: were declined from}

  - name: An earlier decision is picked by a period of any length
    decision: 1042
    turns:
      - {ask: what changed since Q1 2026, facts: {earlier: {decision_id: 1017}, unknown_date: null}}
      - {ask: what changed since Q3 2019, says: dated July 2019 to September 2019}
