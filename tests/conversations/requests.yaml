# 1042 has an income of £42,000, a loan of £18,000, savings of £4,000 and a debt ratio of 48%.
decider: demo-loans

conversations:
  - name: A count, a side and what is ruled out are honoured
    decision: 1042
    turns:
      - ask: what are my top 2 reasons
        understood: [{kind: why, decision: 1042, count: 2}]
        says: [debt-to-income ratio, loan amount]
        never_says: housing
      - ask: what else counted against me apart from my debts
        understood: [{side: against, fixed: [debt_to_income]}]
        never_says: 48%
      - {ask: what was my strongest point, understood: [{kind: why, side: for, count: 1}], says: time in job}
      - {ask: why was it declined, understood: [{kind: why, side: null, count: null}]}

  - name: Each ask of a message is answered
    decision: 1042
    turns:
      - ask: why was i declined and what can i do about it?
        kind: why
        understood: [{kind: why}, {kind: how_to}]
        says: [The main reasons, would be approved with either of these]
      - ask: did my savings matter, and what if they were 9000?
        understood: [{kind: factor, features: [savings]}, {kind: what_if, changes: {savings: {to: 9000}}}]
      - ask: what if I earned 5k more? why?
        understood: [{kind: what_if, changes: {income: {by: 5000}}}, {kind: why, changes: {income: {by: 5000}}}]

  - name: What is listed can be picked by its place or its number
    decider: cards
    decision: C1
    turns:
      - {ask: what would it take, facts: {options: [{changes: {debt: 6000}}, {changes: {income: 27000}}]}}
      - {ask: the second one, kind: what_if, facts: {changes: {income: 27000}, outcome: approved}}
      - {ask: what would it take, kind: how_to}
      - {ask: "1", understood: [{kind: what_if, changes: {debt: {to: 6000}}}]}
      - {ask: what would it take, kind: how_to}
      - {ask: the fifth one, kind: clarify, starts: Which of the}
      - {ask: the first, facts: {changes: {debt: 6000}}}

  - name: A number after "which detail?" is a choice, and no value
    decision: 1042
    turns:
      - {ask: what if things were different, starts: Which detail should I change}
      - {ask: "1", understood: [{kind: what_if, features: [income], changes: null}], says: What value should I try}
      - {ask: 60k, understood: [{kind: what_if, changes: {income: {to: 60000}}}]}

  - name: A question waits for its decision, which an id, a place or a button gives
    as: staff
    turns:
      - {ask: what if the income was 90k, starts: Which decision do you mean?}
      - {ask: thanks, kind: thanks}
      - {ask: the second, decision: 1059, facts: {changes: {income: 90000}}}

  - name: A yes takes the one value that was offered, and a no takes nothing
    decider: cards
    decision: C1
    turns:
      - {ask: what if I earned more, understood: [{changes: {income: {towards: up}}}], says: What value should I try}
      - {ask: "yes", facts: {changes: {income: 27000}}}
      - {ask: what if I earned more, says: What value should I try}
      - {ask: "no", kind: thanks, starts: All right}

  - name: What the model is not given is said to be so, and put to no other feature
    decision: 1042
    turns:
      - ask: what if i apply again in 6 months
        understood: [{kind: what_if, changes: null}]
        says: [is not given, time in job, would grow with time]
      - {ask: "What if that much time had passed?", facts: {changes: {years_in_job: 9.5}}}
      - {ask: what if i pay it back over 5 years, understood: [{kind: what_if, changes: null}], starts: I cannot try that}
      - {ask: what if my partner earns 30k, understood: [{kind: what_if, changes: null}], starts: I cannot try that}
      - ask: what if I earned 60k and had a dog
        understood: [{kind: what_if, changes: {income: {to: 60000}}}]
        starts: I could not match
        says: dog

  - name: A value that equals the record is no change
    decision: 1042
    turns:
      - ask: I earn 42000 and I rent. What if I borrowed 10k?
        understood: [{kind: what_if, changes: {loan_amount: {to: 10000}, income: null}, unused: null}]

  - name: A what-if starts from the logged case, and the last two are offered together
    decision: 1042
    turns:
      - {ask: what if I borrowed 12k, facts: {changes: {loan_amount: 12000}}}
      - {ask: what if I earned 50k, understood: [{changes: {income: {to: 50000}, loan_amount: null}}], offers: both changes}
      - {ask: "What if both changes were made together?", facts: {changes: {loan_amount: 12000, income: 50000}}}

  - name: A withdrawal is asked about first, and a denied one changes nothing
    decision: 1042
    turns:
      - {ask: I want to appeal, facts: {opened: true}}
      - {ask: "please don't cancel my appeal", understood: [{kind: contest, aspect: status}], says: waiting for staff}
      - {ask: cancel my appeal, starts: Do you want me to tell staff}
      - {ask: "no", starts: All right. Nothing has changed.}
      - {ask: cancel my appeal, starts: Do you want me to tell staff}
      - {ask: what was the goal, kind: goal}
      - {ask: "yes", kind: thanks}
      - {ask: cancel my appeal, starts: Do you want me to tell staff}
      - {ask: "yes", facts: {withdraws: true}, starts: I have told staff}

  - name: A yes takes up the offer to open a review
    decision: 1042
    turns:
      - {ask: what happened to my review, says: I can open one}
      - {ask: yes please, facts: {opened: true}}

  - name: A story that ends in asking for a person opens a review, with no correction made up
    decision: 1042
    turns:
      - ask: >-
          I have been with this bank for 12 years. My husband left in 2023 and I have raised 3 children on my own since then.
          The boiler has gone and it costs 2,400 to replace. I would like a person to look at it again
        understood: [{kind: contest, stated: null}]
        facts: {opened: true}
        never_says: correction

  - name: Another language is met with an offer of a person
    decision: 1042
    turns:
      - {ask: Quiero apelar esta decisión, kind: out_of_scope, says: English, offers: I want a person}

  - name: Staff are asked before a review is opened
    as: staff
    decision: 1042
    turns:
      - {ask: "I disagree with this decision, what do you think?", starts: Do you want me to open a review}
      - {ask: has anyone asked for a review, starts: No review}
      - {ask: I want to contest this decision, starts: Do you want me to open a review}
      - {ask: "Yes, open a review", facts: {opened: true}}

  - name: A group keeps its negations, its alternatives and what could not be searched by
    as: staff
    turns:
      - {ask: "how many decisions were not overridden?", understood: [{kind: find, overridden: false}], facts: {count: 59}}
      - ask: how many renters in Scotland were declined?
        understood: [{kind: find, where: [{housing: {one_of: [rent]}}], outcomes: ["no"]}]
        starts: I could not search by
        says: Scotland
      - ask: how many have a housing other than rented
        understood: [{where: [{housing: {none_of: [rent]}}]}]
      - ask: how many either rent or have income over 80k
        understood: [{where: [{housing: {one_of: [rent]}}, {income: {above: 80000}}]}]
      - ask: how many have income not between 30k and 60k
        understood: [{where: [{income: {below: 30000}}, {income: {above: 60000}}]}]
      - ask: which features matter most for people under 25?
        understood: [{kind: overall, where: [{age: {below: 25}}], decision: null}]

  - name: A group, its changes and its kind combine, and "these people" keeps it
    as: staff
    turns:
      - ask: why would renters be declined if their income fell by 5,000
        understood: [{kind: why, where: [{housing: {one_of: [rent]}}], changes: {income: {by: -5000}}}]
      - ask: what would happen to these people if their savings doubled?
        understood: [{kind: what_if, where: [{housing: {one_of: [rent]}}], changes: {savings: {times: 2}}}]

  - name: A column in thousands is asked about in either way, and a code is no amount
    decider: plans
    decision: M1
    turns:
      - {ask: what if the loan was 180k, understood: [{changes: {loan: {to: 180}}}], says: "$180,000"}
      - {ask: what if the loan was 180, understood: [{changes: {loan: {to: 180}}}]}
      - {ask: "what if the loan was $20,000 less", understood: [{changes: {loan: {by: -20}}}]}
      - {ask: what if the plan were "007", understood: [{changes: {plan: {to: "007"}, interest_rate: null}}]}
      - {ask: what if the balance was -$500, understood: [{changes: {balance: {to: -500}}}]}
      - {ask: and if it was -$300, understood: [{changes: {balance: {to: -300}}}]}
      - {ask: what if I borrowed half a million, understood: [{changes: {loan: {to: 500}, interest_rate: null}}]}

  - name: Only a plain yes withdraws an objection, and a withdrawal can be taken back
    decision: 1042
    turns:
      - {ask: I want to appeal, says: I have opened a review}
      - {ask: what if I earned 60k, understood: [{kind: what_if}]}
      - {ask: my savings are wrong, understood: [{kind: contest, features: [savings]}]}
      - {ask: "9000", understood: [{stated: {savings: 9000}}]}
      - {ask: withdraw my appeal, starts: Do you want me to}
      - {ask: ok let me think about it, never_says: I have told staff}
      - {ask: "yes, actually no", never_says: I have told staff}
      - {ask: any news of my appeal, says: still open}
      - {ask: withdraw my appeal}
      - {ask: why was I declined, starts: I did not take that as a yes, says: The main reasons}
      - {ask: withdraw my appeal}
      - {ask: "yes", says: I have told staff}
      - {ask: any news of my appeal, says: is to be withdrawn}
      - {ask: "yes", says: is to go on after all}

  - name: What is ruled out adds up, and a list can be picked from twice
    decision: 1042
    turns:
      - {ask: what does DTI mean and what would it take, understood: [{kind: define}, {kind: how_to, decision: 1042}]}
      - {ask: the second one, understood: [{changes: {loan_amount: {to: 13900}}}]}
      - {ask: the first one, understood: [{decision: 1042, changes: {debt_to_income: {to: 35}}}]}
      - {ask: what would it take without changing my debt or my income, understood: [{fixed: [debt_to_income, income]}]}
      - {ask: I can't change my savings either, understood: [{fixed: [debt_to_income, income, savings]}]}

  - name: A bare figure after a step is another step
    decision: 1042
    turns:
      - {ask: what if I earned 10k more}
      - {ask: and 20k?, understood: [{changes: {income: {by: 20000}}}]}
      - {ask: and 70k?, understood: [{changes: {income: {to: 70000}}}]}

  - name: A share is given only of a group that was narrowed
    as: staff
    turns:
      - {ask: how many renters were not declined, facts: {count: 21}}
      - {ask: how many of those were declined, understood: [{among: null}], never_says: that you asked about}
      - {ask: how many of those had no savings, understood: [{where: [{savings: {one_of: [0]}}]}]}
      - {ask: list the declined}
      - {ask: compare the first two, understood: [{kind: compare, decision: 1060, other: 1057}]}

  - name: A change is found in its story, and one figure can be for two features
    decision: 1042
    turns:
      - {ask: what if my income and savings both rose by 20%, facts: {changes: {income: 50400, savings: 4800}}}
      - {ask: what if the loan was 50% of the amount, facts: {changes: {loan_amount: 9000}}}
