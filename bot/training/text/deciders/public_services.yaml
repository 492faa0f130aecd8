- case: [claim, benefit claim]
  person: [claimant, applicant]
  people: [claimants, households]
  result: [entitlement, eligibility]
  good: [entitled, awarded the benefit, eligible]
  bad: [not entitled, refused, cut off]
  features:
    weekly_earnings:
      type: number
      said: [income, salary, earnings, take-home pay, pay]
      range: [0, 900]
      unit: £
      did: ["earned [{value}](to)", "earned [{step}](down) less", "[got a raise](up)", "brought in [{value}](to)", "got a [raise](name) of [{step}](up)"]
      kind_of: ["people earning [{limit}](to)", "those who make [{limit}](to)", "those on a [salary](name) of [{limit}](to)"]
    partner_earnings:
      type: number
      said: [partner's income, second income, co-borrower income, spouse's salary, joint applicant's earnings]
      range: [0, 900]
      unit: £
      did: ["had a [partner earning](name) [{value}](to)", "added a [second income](name) of [{value}](to)", "had [no second income](not)", "had a [partner who earned more](up)", "[lost the second income](not)"]
      kind_of: ["those whose [partner earns](name) [{limit}](to)", "people with [no second income](not)", "couples with a [second income](name) of [{limit}](to)"]
    capital:
      type: number
      said: [savings, savings balance, money put aside, nest egg, rainy day fund]
      range: [0, 25000]
      unit: £
      did: ["had [{value}](to) [saved](name)", "put away [another {step}](up)", "had [no savings](not)", "took [{step}](down) out of [savings](name)", "built {my} [savings](name) up to [{value}](to)"]
      kind_of: ["people with [{limit}](to) in [savings](name)", "those [without savings](not)", "[savers](is)"]
    dep_children:
      type: number
      said: [children, number of children, kids, dependants, number of dependents]
      range: [0, 6]
      did: ["had [{value}](to) [children](name)", "had [no kids](not)", "had [fewer](down) [dependants](name)", "supported [{value}](to) [dependents](name)", "[had kids](is)"]
      kind_of: ["people with [no children](not)", "families with [{limit}](to) [kids](name)", "[childless](not) people"]
    disabled:
      type: is
      said: [disability, disability status, being disabled]
      state: [disabled, registered disabled]
      did: ["[had a disability](is)", "{was} [not disabled](not)", "[declared a disability](is)", "[had no disability](not)"]
      kind_of: ["[disabled](is) people", "[non-disabled](not) people"]
    tenure:
      type: category
      said: [housing, housing status, home ownership, living situation]
      levels: {Social-rent: [rented, renting, a tenant], Own-outright: [owned, owned outright, a homeowner], Own-mortgage: [mortgaged, on a mortgage], Non-householder: [with parents, living with family]}
      did: ["[rented](is:=Social-rent)", "[bought a place](is:=Own-outright)", "[didn't rent](not:=Social-rent)", "[moved in with family](is:=Non-householder)", "[had a mortgage](is:=Own-mortgage)"]
      kind_of: ["[renters](is:=Social-rent)", "[homeowners](is:=Own-outright)", "people [living with their parents](is:=Non-householder)"]
    hours:
      type: number
      said: [hours worked, working hours, weekly hours, hours per week]
      range: [0, 48]
      unit: hours
      did: ["worked [{value}](to) a week", "[worked more](up)", "cut {my} [hours](name) by [{step}](down)", "worked [{step}](up) extra", "did [fewer](down) [hours](name)"]
      kind_of: ["people working [{limit}](to)", "those on [long](up) [hours](name)"]
    claimant_age:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](up) older", "turned [{value}](to)", "{was} [older](up)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["people [older than {value}](to)", "those [younger than {value}](to)", "[younger](down) people"]
    carer:
      type: is
      said: [caring, carer status]
      state: [a carer]
      did: ["[cared for a relative](is)", "[stopped being a carer](not)"]
      kind_of: ["[carers](is)", "[non-carers](not)"]
    sanctions_12m:
      type: number
      said: [sanctions, penalties]
      range: [0, 4]
      did: ["had [no sanctions](not)", "got [{value}](to) [sanctions](name)", "got [another](up) [penalty](name)"]
      kind_of: ["claimants with [{limit}](to) [sanctions](name)"]
    any_child_under5:
      type: has
      said: [young child, child under five]
      thing: [a young child]
      did: ["[had a toddler](is)", "[had no young children](not)"]
      kind_of: ["[parents of young children](is)"]

- case: [visa application, application, petition]
  person: [applicant, traveller]
  people: [applicants, migrants]
  result: [visa decision, entry]
  good: [issued a visa, granted, allowed in]
  bad: [refused a visa, denied, barred]
  features:
    ApplicantAge:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "turned [{value}](to)", "{was} [older](up)", "{was} aged [{value}](to)"]
      kind_of: ["people aged [{limit}](to)", "[older](up) people", "[younger](down) people"]
    OfferedSalary:
      type: number
      said: [income, salary, wages, pay, earnings]
      range: [18000, 110000]
      unit: €
      did: ["made [{step}](up) more", "[took a pay cut](down)", "brought in [{value}](to)", "got a [raise](name) of [{step}](up)", "{was} paid [{value}](to)"]
      kind_of: ["people earning [{limit}](to)", "[low earners](down)", "people with [no income](not)"]
    FundsHeld:
      type: number
      said: [savings, savings balance, money put aside, nest egg, rainy day fund]
      range: [0, 40000]
      unit: €
      did: ["[saved more](up)", "put away [another {step}](up)", "had [no savings](not)", "took [{step}](down) out of [savings](name)", "built {my} [savings](name) up to [{value}](to)"]
      kind_of: ["people with [{limit}](to) in [savings](name)", "those [without savings](not)", "[savers](is)"]
    Qualification:
      type: category
      said: [education, education level, qualifications, schooling]
      levels: {Secondary: [high school, secondary school], L6: [bachelor's, a degree], L7: [master's, postgraduate], L8: [doctorate, PhD]}
      did: ["[got a degree](is:=L6)", "[did a master's](is:=L7)", "[had a PhD](is:=L8)", "[didn't have a degree](not:=L6)", "[graduated from college](is:=L6)"]
      kind_of: ["[graduates](is:=L6)", "people with [a doctorate](is:=L8)", "[school leavers](is:=Secondary)"]
    Spouse:
      type: is
      said: [marriage, being married, marital status]
      state: [married]
      did: ["[got married](is)", "{was} [unmarried](not)", "[stayed single](not)", "[had a spouse](is)", "{was} [not married](not)"]
      kind_of: ["[married](is) people", "[unmarried](not) people", "[married couples](is)"]
    Citizenship:
      type: category
      said: [nationality, citizenship, passport, country]
      levels: {IND: [Indian, India], NGA: [Nigerian, Nigeria], BRA: [Brazilian, Brazil], CAN: [Canadian, Canada]}
      did: ["{was} [Canadian](is:=CAN)", "came from [Brazil](is:=BRA)", "{was} [not Nigerian](not:=NGA)"]
      kind_of: ["[Indians](is:=IND)", "people from [Nigeria](is:=NGA)"]
    LanguageBand:
      type: number
      said: [language score, English level, language test]
      range: [3.0, 9.0]
      did: ["got [{value}](to) in the [language test](name)", "[spoke better English](up)", "went up [{step}](up) in [English](name)"]
      kind_of: ["applicants with a [language score](name) of [{limit}](to)"]
    PreviousRefusals:
      type: number
      said: [previous refusals, past rejections]
      range: [0, 4]
      did: ["had [no previous refusals](not)", "had [{value}](to) [past rejections](name)"]
      kind_of: ["people with [{limit}](to) [refusals](name)"]
    EverOverstayed:
      type: has
      said: [overstay, overstaying]
      thing: [a past overstay]
      did: ["[overstayed](is)", "[had never overstayed](not)"]
      kind_of: ["[overstayers](is)"]
    LicensedSponsor:
      type: has
      said: [sponsor, sponsorship]
      thing: [a sponsor]
      did: ["[found a sponsor](is)", "[had no sponsor](not)"]
      kind_of: ["[sponsored](is) applicants", "[unsponsored](not) applicants"]

- case: [rental application, tenancy, application]
  person: [tenant, renter]
  people: [tenants, applicants]
  result: [referencing, tenant check]
  good: [a suitable tenant, accepted, given the flat]
  bad: [an unsuitable tenant, rejected, failed]
  features:
    income_pcm:
      type: number
      said: [income, salary, earnings, take-home pay, pay]
      range: [800, 7000]
      unit: £
      did: ["earned [{value}](to)", "[earned more](up)", "brought in [{value}](to)", "[made less money](down)", "earned [twice as much](to)"]
      kind_of: ["people earning [{limit}](to)", "[high earners](up)", "people with [no income](not)"]
    flatmate_income:
      type: number
      said: [partner's income, second income, other half's wages, spouse's salary, co-borrower income]
      range: [0, 5000]
      unit: £
      did: ["had a [partner earning](name) [{value}](to)", "added a [second income](name) of [{value}](to)", "had [no second income](not)", "had a [co-borrower making](name) [{step}](down) less", "[lost the second income](not)"]
      kind_of: ["those whose [partner earns](name) [{limit}](to)", "people with [no second income](not)", "couples with a [second income](name) of [{limit}](to)"]
    creditScore:
      type: number
      said: [credit score, credit rating, bureau score, FICO]
      range: [300, 850]
      unit: points
      did: ["had a [credit score](name) of [{value}](to)", "[improved](up) {my} [credit rating](name)", "raised {my} [credit score](name) by [{step}](up)", "got {my} [FICO](name) up to [{value}](to)", "had a [worse](down) [credit score](name)"]
      kind_of: ["people with a [credit score](name) of [{limit}](to)", "those with [poor](down) [credit ratings](name)"]
    yrs_prev_addr:
      type: number
      said: [years at address, time at address, length of residence, time in current home]
      range: [0, 30]
      unit: years
      did: ["had [lived there](name) for [{value}](to)", "[stayed at the address longer](up)", "had [been at {my} address](name) [{step}](up) longer", "[moved in more recently](down)"]
      kind_of: ["people [at their address](name) for [{limit}](to)", "those who have [lived there](name) [{limit}](to)"]
    guarantor_yn:
      type: has
      said: [guarantor, co-signer, backer]
      thing: [a guarantor, a co-signer]
      did: ["[found a guarantor](is)", "[had no guarantor](not)", "[got someone to co-sign](is)", "[applied without a co-signer](not)"]
      kind_of: ["people [with a guarantor](is)", "those [without a co-signer](not)"]
    smokes:
      type: is
      said: [smoking, smoking status, tobacco use]
      state: [a smoker]
      did: ["[quit smoking](not)", "[smoked](is)", "[took up smoking](is)", "[had never smoked](not)", "[gave up cigarettes](not)"]
      kind_of: ["[smokers](is)", "[non-smokers](not)", "people who [don't smoke](not)"]
    rent_pcm:
      type: number
      said: [rent, monthly rent]
      range: [400, 3000]
      unit: £
      did: ["paid [{value}](to) in [rent](name)", "[went for a cheaper flat](down)", "offered [{step}](up) more"]
      kind_of: ["people whose [rent](name) is [{limit}](to)"]
    n_pets:
      type: number
      said: [pets, number of pets, animals]
      range: [0, 4]
      did: ["had [no pets](not)", "kept [{value}](to) [pets](name)", "[got a dog](is)", "had [fewer](down) [animals](name)"]
      kind_of: ["[pet owners](is)", "tenants with [{limit}](to) [pets](name)"]
    NoEvictions:
      type: has
      said: [eviction, eviction history]
      thing: [an eviction, past evictions]
      did: ["[had no evictions](not)", "[had been evicted](is)", "[had never been evicted](not)"]
      kind_of: ["people with [no evictions](not)", "[evicted](is) tenants"]
    landlord_ref:
      type: category
      said: [reference, landlord's reference]
      levels: {Glowing: [glowing, excellent], Neutral: [neutral], Adverse: [bad, negative], Notsupplied: [not supplied]}
      did: ["got a [glowing](is:=Glowing) [reference](name)", "had a [bad](is:=Adverse) [reference](name)"]
      kind_of: ["tenants with [neutral](is:=Neutral) [references](name)"]

- case: [tax return, return, filing]
  person: [taxpayer, filer]
  people: [taxpayers, filers]
  result: [audit selection, audit risk]
  good: [not audited, left alone, cleared]
  bad: [audited, picked for audit, investigated]
  features:
    AGI:
      type: number
      said: [income, salary, earnings, take-home pay, wages]
      range: [8000, 400000]
      unit: $
      did: ["[took a pay cut](down)", "[earned more](up)", "brought in [{value}](to)", "had [no income](not)", "[made less money](down)"]
      kind_of: ["[high earners](up)", "those who make [{limit}](to)", "people with [no income](not)"]
    SCHED_C:
      type: is
      said: [self-employment, being self-employed, freelancing]
      state: [self-employed, a freelancer]
      did: ["[went self-employed](is)", "[stopped freelancing](not)", "{was} [not self employed](not)", "[became a sole trader](is)"]
      kind_of: ["the [self-employed](is)", "[freelancers](is)", "those [not self-employed](not)"]
    N_EXEMPT:
      type: number
      said: [children, number of children, kids, dependants, number of dependents]
      range: [0, 6]
      did: ["had [no kids](not)", "had [fewer](down) [dependants](name)", "supported [{value}](to) [dependents](name)", "had [{step}](up) more [kids](name)", "[had kids](is)"]
      kind_of: ["people with [no children](not)", "those with [{limit}](to) [dependants](name)", "[childless](not) people"]
    FILING:
      type: category
      said: [marital status, relationship status, marriage]
      levels: {SGL: [single, never married], MFJ: [married], DIV: [divorced], QW: [widowed]}
      did: ["[got married](is:=MFJ)", "{was} [single](is:=SGL)", "[got divorced](is:=DIV)", "[had never married](is:=SGL)", "[tied the knot](is:=MFJ)"]
      kind_of: ["[married](is:=MFJ) people", "[widows](is:=QW)", "[unmarried](not:=MFJ) people"]
    DEDUCT_TOT:
      type: number
      said: [deductions, write-offs, expenses claimed]
      range: [0, 80000]
      unit: $
      did: ["deducted [{value}](to)", "[wrote off less](down)", "claimed [no deductions](not)"]
      kind_of: ["people deducting [{limit}](to)"]
    CHARITY:
      type: number
      said: [donations, charitable giving]
      range: [0, 30000]
      unit: $
      did: ["donated [{value}](to)", "[gave less to charity](down)", "gave [{step}](up) more"]
      kind_of: ["[donors](is)", "people donating [{limit}](to)"]
    CASH_SHARE:
      type: number
      said: [cash share, cash takings]
      range: [0, 100]
      unit: "%"
      did: ["took [{value}](to) [in cash](name)", "[took less cash](down)"]
      kind_of: ["businesses with [cash takings](name) [{limit}](to)"]
    OFFSHORE:
      type: has
      said: [foreign account, offshore account]
      thing: [an offshore account]
      did: ["[closed the offshore account](not)", "[banked abroad](is)"]
      kind_of: ["people [with foreign accounts](is)"]
    DAYS_LATE:
      type: number
      said: [filing delay, days late]
      range: [0, 200]
      unit: days
      did: ["filed [{value}](to) [late](name)", "[filed on time](not)", "[filed earlier](down)"]
      kind_of: ["people who filed [{limit}](to) [late](name)"]
