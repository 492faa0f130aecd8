# An example decider. Its data is generated: no real person or lender is behind it.
name: demo-loans
model: loans.joblib
data: applicants.csv
target: repaid
held_out: held_out.csv

about:
  data: The model learned from 8,000 made-up past loans, and whether each was repaid
  features: each bears on whether a person can afford the loan, or on how they have repaid before
  limits: it knows nothing of what has changed in a person's life since they applied

nouns: {decision: application, subject: applicant, model: our scoring model}
contact: our lending team

outcomes:
  "yes":
    label: approved
    synonyms: [accepted]
    favourable: true
    score: chance of repayment
    serves: fair_access
    how: it lends to someone who is likely to repay
  "no":
    label: declined
    synonyms: [rejected]
    score: chance of not repaying
    serves: affordable_lending
    how: it avoids a debt that is too likely to go unpaid

cutoff: {outcome: "yes", at_least: 0.7}

features:
  income: {label: yearly income, synonyms: [income, salary, earnings, earn, wage], unit: £, change: up, effect: raises}
  loan_amount: {synonyms: [amount, borrow, loan size], unit: £}
  debt_to_income:
    label: debt-to-income ratio
    synonyms: [DTI, debt, owe]
    description: the share of monthly income that goes on repaying debts
    unit: "%"
    change: down
    effect: lowers
    rationale: the more of an income that is already spoken for, the less is left for a new loan
  savings: {synonyms: [saved], unit: £, change: up}
  late_payments: {synonyms: [missed payments, paid late, arrears], description: payments made late in the last two years, change: down}
  credit_history: {label: length of credit history, unit: years, change: up}
  years_in_job: {label: time in job, synonyms: [job, employment], unit: years, change: up}
  housing: {synonyms: [home, homeowner], values: {own: owned outright, mortgage: mortgaged, rent: rented}}
  purpose: {label: loan purpose, change: never}
  age: {synonyms: [old, young], unit: years, change: never, protected: true}

goals:
  affordable_lending:
    text: lend only what people can repay
    serves: protect_customers
    how: a loan that cannot be repaid brings fees, arrears and a damaged credit record
    concepts: [affordability, track_record]
  fair_access:
    text: give credit to everyone who can afford it
    serves: trusted_lender
    concepts: [affordability, track_record]
  protect_customers: {text: keep customers out of problem debt, serves: trusted_lender}
  do_no_harm: {text: leave nobody worse off for having borrowed, serves: trusted_lender, concepts: [risk_of_hardship]}
  equal_chance: {text: turn nobody away for what they cannot help, serves: trusted_lender}
  trusted_lender: {text: be a lender that people can trust}

contexts:
  financial:
    concepts:
      affordability: {members: [income, loan_amount, debt_to_income, savings], synonyms: [afford]}
      track_record: [late_payments, credit_history]
      stability: [years_in_job, housing]
  ethical:
    synonyms: [moral, ethics]
    serves: {"no": do_no_harm, "yes": equal_chance}
    labels: {debt_to_income: burden of debt, savings: safety net}
    concepts:
      risk_of_hardship: [debt_to_income, loan_amount, savings]
      past_conduct: [late_payments]
      life_circumstances: [income, housing, years_in_job, credit_history]
