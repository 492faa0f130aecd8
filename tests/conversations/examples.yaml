# The deciders are in examples.py. s(x) is 1 / (1 + exp(−x)).
conversations:
  - name: Scores and importance are those worked out on paper
    decider: exam
    decision: low
    turns:
      # 2×2 + 4 − 10 = −2. Maths runs it from s(−6) to s(14), and the essay from s(−6) to s(4).
      - ask: why
        facts:
          score: 0.119
          reasons: [{feature: maths, importance: 0.998, utility: 0.117}, {feature: essay, importance: 0.98}]
        starts: Case low was rejected by the model.
        never_says: shoe
      - ask: did my shoe size matter
        starts: "No. Your shoe size had no importance in this decision: at any value from 36 to 44"
        facts: {findings: [{importance: 0, utility: null, influence: 0}]}
      - {ask: what was the goal, starts: No goal is recorded}
      - {ask: why?, kind: motive, starts: No wider goal is recorded}

  - name: Of two changes, only the one that undoes the result made the difference
    decider: exam
    decision: J2
    turns:
      # From (6, 6) to (1, 0): maths back gives 12 − 10, the essay back only 8 − 10.
      - ask: what changed
        facts: {comparison: {changes: [{feature: maths, decisive: true, undone: {score: 0.881}}, {decisive: false}]}}
        says: "was admitted (chance of being admitted: over 99%). This one"

  - name: Where the model and the cutoff would each have done it, neither is blamed alone
    decider: exam
    decision: B2
    turns:
      # s(1) passed 0.5. Now s(−1) fails 0.5, and s(1) fails 0.9.
      - ask: what changed
        facts: {comparison: {causes: [], model_changed: true, cutoff_changed: true}}
        says: [No one change explains the difference, "With both the model and the cutoff as they were, this case would have been admitted"]
        never_says: made the difference

  - name: With the same outcome, no change is said to have made a difference
    decider: exam
    decision: S2
    turns:
      - {ask: why now, says: [also admitted, rose from 8 to 9, a place came free], never_says: difference}
      - {ask: what was the goal, starts: The goal was to fill the last places.}

  - name: An earlier override is not put down to the details
    decider: exam
    decision: O2
    turns:
      - {ask: what changed, says: [by the dean, overrode], never_says: made the difference}

  - name: A person who agreed with the model is named
    decider: exam
    decision: agreed
    turns:
      - {ask: why, says: [by the dean, The model gives the same result, maths]}

  - name: A result that the model does not give again is not explained
    decider: exam
    decision: odd
    turns:
      - {ask: why, facts: {standing: unreproduced, reasons: []}, says: I cannot explain it, never_says: by the model.}
      - {ask: did maths matter, says: I cannot explain it}

  - name: A regressor's estimate is explained against the range of its reference predictions
    decider: rents
    decision: F1
    turns:
      # Rents run from 500 to 1,500. Area spans 800 of that, and 90 is 30 above its mean.
      - ask: why
        starts: Flat F1 was estimated at €1,220
        facts: {reasons: [{feature: area, importance: 0.8, utility: 0.875, influence: 0.3}, {influence: -0.08}]}
      - {ask: why not higher?, kind: why_not, says: "Distance, 9 km", never_says: area}
      - {ask: why not lower?, kind: why_not, says: "Area, 90", never_says: distance}
      - {ask: what changed, says: "would have been estimated at €1,020"}
      - {ask: how sure are you, kind: confidence, says: no measure of how sure}

  - name: Among three outcomes, the contrast is with the one that was named
    decider: triage
    decision: P1
    turns:
      # The logits are −1, 0 and 2.
      - {ask: why, facts: {outcome: hospital, score: 0.844}, never_says: favourable, offers: Why not home}
      - {ask: why not clinic?, kind: why_not, facts: {foil: clinic, reasons: [{feature: fever}]}, says: 4%}
      - {ask: why not home instead, kind: why_not, facts: {foil: home}, says: 11%}

  - name: An id that two deciders use is asked about
    as: staff
    turns:
      - {ask: what was decided for 1042, starts: More than one decision, offers: [exam/1042, demo-loans/1042]}
      - {ask: Open decision exam/1042, kind: outcome, says: admitted}
