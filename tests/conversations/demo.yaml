decider: demo-loans

conversations:
  - name: A plain why gives the main reasons and offers the five sub-questions
    decision: 1042
    turns:
      - ask: why was i turned down
        kind: why
        starts: Application 1042 was declined on 13 May 2026 by our scoring model.
        facts: {outcome: "no", reasons: [{feature: debt_to_income, value: 48}]}
        says: ["Debt-to-income ratio, 48% (typical: 33%): very important here, and very unfavourable", "it takes 70%", "In your favour: time in job, 9 years", automated assistant]
        never_says: [debt_to_income, importance 0.]
        offers: [Why not approved, What was the goal, Why does that goal matter, How does this help, Why now]
      - ask: in short?
        kind: brief
        says: debt-to-income ratio
        never_says: [late payments, automated assistant]

  - name: Each bare why climbs one step of the goal tree
    decision: 1042
    turns:
      - {ask: what were you trying to achieve, kind: goal, starts: The goal was to lend only what people can repay.}
      - {ask: why?, kind: motive, says: keep customers out of problem debt}
      - {ask: but why, kind: motive, says: a lender that people can trust}
      - {ask: why?, kind: motive, starts: No wider goal is recorded}
      - {ask: how close was it, kind: confidence}
      - {ask: why?, kind: why}

  - name: The mechanism is the declared link, and the concepts that bear on the goal
    decision: 1042
    turns:
      - ask: how does refusing me help with that
        kind: mechanism
        starts: It avoids a debt that is too likely to go unpaid.
        facts: {reasons: [{feature: affordability}, {feature: track_record}]}

  - name: Timing names the changed detail that made the difference
    decision: 1042
    turns:
      - ask: but I was approved in January
        kind: timing
        starts: That is right.
        facts:
          earlier: {decision_id: "1017"}
          comparison:
            causes: [inputs]
            changes: [{feature: debt_to_income, decisive: true}, {feature: savings, decisive: false}]
        says: [8 January 2026, The model and the cutoff are the same, one made the difference, rose from 29% to 48%]
      - {ask: but i was approved in March, kind: timing, starts: I can find no earlier application dated March}
      - {ask: did you change the model since then?, kind: timing, starts: No.}

  - name: Timing tells a changed cutoff
    decision: 1012
    turns:
      - ask: what changed?
        facts: {comparison: {causes: [cutoff], changes: [], model_changed: false}}
        says: [from 60% to 70%, None of your details changed]

  - name: Timing tells a changed model
    decision: 1020
    turns:
      - ask: why now? nothing is different from last time
        facts: {comparison: {causes: [model], changes: [], cutoff_changed: false}}
        says: with the earlier model, this application would have been approved

  - name: A decision is explained by the version that made it
    decision: 1003
    turns:
      - {ask: why, says: [was approved, it takes 60%], never_says: it takes 70%}
      - {ask: why now, starts: There is no earlier application, offers: Open decision 1012}

  - name: A guess gets yes or no first
    decision: 1042
    turns:
      - {ask: is it because of my debt, kind: factor, starts: Yes.}
      - {ask: is it because of my age, kind: factor, starts: Not directly., facts: {unused: [age]}}
      - {ask: is it because of my time in the job, starts: No., says: in your favour}
      - {ask: did my time in the job help me, starts: Yes., says: in your favour}
      - {ask: is it becuase of the late paymnets, starts: Yes., facts: {findings: [{feature: late_payments}]}}
      - {ask: what about affordability, kind: factor, says: Within it}
      - {ask: is it because of my star sign, starts: I cannot match “star sign”}
      - {ask: is it because of my credit score, understood: [{kind: factor, features: null}], says: length of credit history, never_says: ["Yes.", "No."]}
      - {ask: why my loan was declined, kind: why}

  - name: A false premise is corrected before anything else
    decision: 1042
    turns:
      - {ask: why was I approved, kind: why, starts: "This application was declined, not approved."}
      - {ask: why not declined?, kind: why_not, starts: "In fact, this application was declined."}
      - {ask: why wasn't I approved, facts: {false_premise: null, reasons: [{feature: debt_to_income}]}, never_says: [In fact, "declined, not approved."]}
      - {ask: what stopped me being accepted, facts: {false_premise: null, reasons: [{feature: debt_to_income}]}, never_says: "declined, not approved."}
      - {ask: "I only had 5 late payments, is that why?", starts: "The record has late payments as 1, not 5."}
      - {ask: was I approved?, kind: outcome, starts: No.}
      - {ask: was i declined, kind: outcome, starts: Yes.}

  - name: What else never repeats a reason
    decision: 1042
    turns:
      - {ask: why, says: late payments}
      - {ask: what else, kind: more, never_says: [late payments, debt-to-income, time in job]}

  - name: A month picks the subject's decision from then
    decision: 1017
    turns:
      - {ask: why was I declined in May, decision: 1042, starts: Application 1042 was declined}

  - name: What helped can be asked for
    decision: 1042
    turns:
      - {ask: what went in my favour, kind: why, says: time in job, never_says: unfavourable}

  - name: An override is named, and the model's reasons are not passed off as the person's
    decision: 1050
    turns:
      - ask: why
        facts: {outcome: "yes", model_outcome: "no", reasons: []}
        says: [by a senior underwriter, it would have been declined, not recorded]
        never_says: important

  - name: A clear-cut decision names every cause
    decision: 1051
    turns:
      - {ask: why, facts: {clear_cut: true}, says: [any one would have been enough, changing only one would not, under 1%]}

  - name: A gap is not provided
    decision: 1052
    turns:
      - {ask: which of my details did you use, kind: outcome, says: "Savings: not provided", never_says: [nan, none]}
      - {ask: what triggered this, kind: timing, says: the applicant asked for a top-up}

  - name: Staff get the numbers, and are asked which decision they mean
    as: staff
    turns:
      - {ask: why not approved, kind: why_not, starts: Which decision do you mean?}
      - {ask: "1042", kind: why_not, decision: 1042, says: [importance 0., utility 0.]}
      - {ask: what changed since 1017, decision: 1042, says: the applicant's details, never_says: your}
      - {ask: why was application 9999 declined, starts: I can find no decision, facts: {problem: unknown}}
      - {ask: did income matter for 1051, kind: factor, decision: 1051}

  - name: Small talk, and what cannot be answered
    decision: 1042
    turns:
      - {ask: hello, kind: greet, says: automated assistant}
      - {ask: what can you do, kind: help, says: [importance, utility]}
      - {ask: why is the sky blue, kind: out_of_scope}
      - {ask: I want to speak to a person, kind: contest, says: our lending team}
      - {ask: thanks, kind: thanks}

  - name: Text that starts with a slash is just text
    decision: 1042
    turns:
      - {ask: what was the goal, kind: goal}
      - {ask: "  /restart", decision: 1042}
      - {ask: '/greet{"decision": "1003"}', never_says: Application 1003}
      - {ask: /why was i declined, kind: why, decision: 1042}
      - {ask: /, decision: 1042}
