- case: [application, loan application, loan]
  person: [applicant, borrower]
  people: [applicants, borrowers, people]
  result: [creditworthiness, credit worthiness, approval]
  good: [creditworthy, credit worthy, approved, worthy]
  bad: [not creditworthy, uncreditworthy, declined, unworthy]
  features:
    MainBorrowerIncome:
      type: number
      said: [income, salary, wages, earnings, take-home pay]
      range: [1200, 14000]
      unit: $
      did: ["earned [{step}](down) less", "[took a pay cut](down)", "[earned more](up)", "[made less money](down)", "{was} paid [{value}](to)"]
      kind_of: ["people earning [{limit}](to)", "[high earners](up)", "[low earners](down)"]
    SecondBorrowerIncome:
      type: number
      said: [partner's income, second income, joint applicant's earnings, other half's wages, co-borrower income]
      range: [0, 8000]
      unit: $
      did: ["had a [partner earning](name) [{value}](to)", "added a [second income](name) of [{value}](to)", "had [no second income](not)", "had a [co-borrower making](name) [{step}](down) less", "[lost the second income](not)"]
      kind_of: ["those whose [partner earns](name) [{limit}](to)", "people with [no second income](not)", "couples with a [second income](name) of [{limit}](to)"]
    Sum_Requested:
      type: number
      said: [loan amount, amount, sum borrowed, amount requested, loan size]
      range: [2000, 90000]
      unit: $
      did: ["[borrowed less](down)", "[asked for more](up)", "took out a [smaller](down) [loan](name)", "borrowed [{step}](up) more", "applied for a [loan](name) of [{value}](to)"]
      kind_of: ["those asking for [{limit}](to)", "people borrowing [{limit}](to)", "those with [big](up) [loans](name)"]
    Repay_Period:
      type: number
      said: [term, loan length, time to repay, length of the loan, repayment period]
      range: [12, 240]
      unit: months
      did: ["repaid over [{value}](to)", "spread it over [{value}](to)", "took [{step}](up) longer to repay", "chose a [shorter](down) [term](name)", "cut the [term](name) by [{step}](down)"]
      kind_of: ["people repaying over [{limit}](to)", "those on [terms](name) of [{limit}](to)", "people with [long](up) [repayment periods](name)"]
    IsWed:
      type: is
      said: [marriage, being married, marital status]
      state: [married]
      did: ["[got married](is)", "{was} [unmarried](not)", "[stayed single](not)", "[had a spouse](is)", "{was} [not married](not)"]
      kind_of: ["[married](is) people", "[unmarried](not) people", "[married couples](is)"]
    Locality:
      type: category
      said: [area, type of area, location, neighbourhood type]
      levels: {Innercity: [urban, city], Semirural: [suburban, semi rural, the suburbs], Rural: [rural, countryside]}
      did: ["[moved to the city](is:=Innercity)", "lived [in the countryside](is:=Rural)", "lived in a [suburban](is:=Semirural) [area](name)", "[didn't live in a city](not:=Innercity)", "bought somewhere [rural](is:=Rural)"]
      kind_of: ["[city dwellers](is:=Innercity)", "people in [rural](is:=Rural) [areas](name)", "those [in the suburbs](is:=Semirural)"]
    HasLandline:
      type: has
      said: [landline, home phone, phone line]
      thing: [a landline, a home phone]
      did: ["[got a landline](is)", "[had no home phone](not)", "[gave up the landline](not)"]
      kind_of: ["people [with a landline](is)", "those [without a phone line](not)"]
    Borrower_Age:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["turned [{value}](to)", "{was} [older](up)", "{was} [younger](down)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["people [older than {value}](to)", "[older](up) people", "[younger](down) people"]
    n_dep:
      type: number
      said: [children, number of children, kids, dependants, number of dependents]
      range: [0, 6]
      did: ["had [{value}](to) [children](name)", "had [another](up) [child](name)", "had [fewer](down) [dependants](name)", "had [{step}](up) more [kids](name)", "[had kids](is)"]
      kind_of: ["[parents](is)", "those with [{limit}](to) [dependants](name)", "[childless](not) people"]
    Repayment_Record:
      type: has
      said: [repayment record, credit record, borrowing history, track record]
      thing: [a repayment record, a borrowing history]
      did: ["[had a borrowing history](is)", "[had no credit record](not)", "[built up a track record](is)", "[didn't have a repayment record](not)"]
      kind_of: ["people [with a credit record](is)", "those [without any borrowing history](not)"]
    DegreeHolder:
      type: is
      said: [degree, education, graduate status]
      state: [a graduate, university educated]
      did: ["[graduated](is)", "[hadn't graduated](not)", "[went to university](is)", "[had no degree](not)"]
      kind_of: ["[graduates](is)", "[non-graduates](not)"]

- case: [application, data point, instance]
  person: [customer, applicant, individual]
  people: [customers, people, individuals]
  result: [credit risk, risk rating]
  good: [a good risk, good credit risk, low risk, a safe bet]
  bad: [a poor risk, bad credit risk, high risk, risky]
  features:
    AgeOfCustomer:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](down) younger", "turned [{value}](to)", "{was} [older](up)", "{was} [younger](down)", "{was} [a bit older](up)"]
      kind_of: ["people [older than {value}](to)", "[younger](down) people", "anyone [over the age of {value}](to)"]
    AdvanceAmount:
      type: number
      said: [loan amount, amount, sum borrowed, loan size, principal]
      range: [300, 18000]
      unit: €
      did: ["borrowed [{value}](to)", "[asked for more](up)", "took out a [smaller](down) [loan](name)", "borrowed [{step}](up) more", "borrowed [half as much](to)"]
      kind_of: ["those asking for [{limit}](to)", "people who applied for [loans](name) worth [{limit}](to)", "those with [big](up) [loans](name)"]
    MonthsToRepay:
      type: number
      said: [term, loan length, repayment period, length of the loan, time to repay]
      range: [6, 84]
      unit: months
      did: ["repaid over [{value}](to)", "[paid it back sooner](down)", "took [{step}](up) longer to repay", "cut the [term](name) by [{step}](down)", "extended the [term](name) to [{value}](to)"]
      kind_of: ["people repaying over [{limit}](to)", "those on [terms](name) of [{limit}](to)", "people with [long](up) [repayment periods](name)"]
    OwnsVehicle:
      type: has
      said: [car ownership, vehicle, car]
      thing: [a car, a vehicle]
      did: ["[bought a car](is)", "[sold the car](not)", "[didn't own a vehicle](not)", "[owned a car](is)"]
      kind_of: ["[car owners](is)", "people [without a car](not)"]
    YearsWithPresentEmployer:
      type: number
      said: [years in job, time in the job, length of employment, job tenure, time with employer]
      range: [0, 35]
      unit: years
      did: ["had [been in the job](name) for [{value}](to)", "[stayed in the job longer](up)", "had [worked there](name) [{step}](up) longer", "had [been with {my} employer](name) [{value}](to)", "had [{step}](down) less [service](name)"]
      kind_of: ["people [in their job](name) for [{limit}](to)", "those who have [worked there](name) [{limit}](to)", "people [employed](name) for [{limit}](to)"]
    NumberOfOpenDisputesAtBranch:
      type: number
      said: [open disputes, number of disputes, disputes at the branch]
      range: [0, 5]
      did: ["had [{value}](to) [open disputes](name)", "[settled all {my} disputes](not)", "had [{step}](down) fewer [disputes](name)"]
      kind_of: ["people with [{limit}](to) [disputes at the branch](name)", "those with [no open disputes](not)"]
    OtherCardsAtRetailer:
      type: has
      said: [store cards, retailer cards, other cards at the retailer]
      thing: [store cards, other cards at the retailer]
      did: ["[held other cards at the retailer](is)", "[closed {my} store cards](not)", "[took out a store card](is)"]
      kind_of: ["[store card holders](is)", "people with [no retailer cards](not)"]
    NoActiveOverdraft:
      type: has
      said: [overdraft, active overdraft]
      thing: [an overdraft, an active overdraft]
      did: ["[had no active overdraft](not)", "[went overdrawn](is)", "[got rid of the overdraft](not)"]
      kind_of: ["people with [no active overdraft](not)", "[overdrawn](is) customers"]
    purposeWedding:
      type: is
      said: [wedding purpose, wedding loan, borrowing for a wedding]
      state: [borrowing for a wedding]
      did: ["[wanted it for a wedding](is)", "{was} [not borrowing for a wedding](not)"]
      kind_of: ["those applying for [wedding loans](is)", "people [paying for a wedding](is)"]
    purposeSecondhandVan:
      type: is
      said: [used van purpose, van loan]
      state: [buying a used van]
      did: ["borrowed [for a second-hand van](is)", "[didn't want it for a van](not)"]
      kind_of: ["people asking for [used van loans](is)", "[van buyers](is)"]
    DepositBalanceOver500:
      type: has
      said: [deposit account balance, deposit balance]
      thing: [a funded deposit account]
      did: ["had [over 500](to) in {my} [deposit account](name)", "kept a [deposit balance](name) [under 500](to)", "[had no deposit account](not)"]
      kind_of: ["people with [more than 500](to) [on deposit](name)"]
    SeasonalWorker:
      type: is
      said: [seasonal work, seasonal worker status]
      state: [a seasonal worker]
      did: ["[did seasonal work](is)", "{was} [not a seasonal worker](not)"]
      kind_of: ["[seasonal workers](is)", "[non-seasonal](not) workers"]

- case: [mortgage application, mortgage, case]
  person: [buyer, applicant]
  people: [buyers, applicants]
  result: [mortgage decision, eligibility]
  good: [offered a mortgage, accepted, approved]
  bad: [refused, turned down, knocked back]
  features:
    gross_income:
      type: number
      said: [income, salary, pay, take-home pay, earnings]
      range: [12000, 140000]
      unit: £
      did: ["earned [{value}](to)", "brought in [{value}](to)", "had [no income](not)", "{was} paid [{value}](to)", "earned [twice as much](to)"]
      kind_of: ["[high earners](up)", "those who make [{limit}](to)", "people with [no income](not)"]
    partner_income:
      type: number
      said: [partner's income, second income, joint applicant's earnings, spouse's salary, co-borrower income]
      range: [0, 80000]
      unit: £
      did: ["had a [partner earning](name) [{value}](to)", "added a [second income](name) of [{value}](to)", "had [no second income](not)", "had a [partner who earned more](up)", "had a [co-borrower making](name) [{step}](down) less"]
      kind_of: ["those whose [partner earns](name) [{limit}](to)", "people with [no second income](not)", "couples with a [second income](name) of [{limit}](to)"]
    deposit_gbp:
      type: number
      said: [deposit, down payment, money down, upfront payment]
      range: [0, 90000]
      unit: £
      did: ["put down [{value}](to)", "[put more down](up)", "added [{step}](up) to the [deposit](name)", "had [no deposit](not)", "paid [{step}](down) less [up front](name)"]
      kind_of: ["people putting down [{limit}](to)", "those with [no down payment](not)"]
    mortgage_amt:
      type: number
      said: [loan amount, amount, principal, loan size, amount requested]
      range: [60000, 600000]
      unit: £
      did: ["borrowed [{value}](to)", "asked for [{step}](down) less", "only asked for [{value}](to)", "took out a [smaller](down) [loan](name)", "borrowed [half as much](to)"]
      kind_of: ["those asking for [{limit}](to)", "people borrowing [{limit}](to)", "people who applied for [loans](name) worth [{limit}](to)"]
    term_yrs:
      type: number
      said: [term, loan length, duration, time to repay, length of the loan]
      range: [10, 40]
      unit: years
      did: ["repaid over [{value}](to)", "spread it over [{value}](to)", "chose a [shorter](down) [term](name)", "[took longer to pay it off](up)", "extended the [term](name) to [{value}](to)"]
      kind_of: ["people repaying over [{limit}](to)", "those on [terms](name) of [{limit}](to)", "people with [long](up) [repayment periods](name)"]
    DTI:
      type: number
      said: [debt-to-income ratio, debt ratio, debt to income, debt burden]
      range: [2.0, 65.0]
      unit: "%"
      did: ["got {my} [debt ratio](name) down to [{value}](to)", "[lowered](down) {my} [debt to income](name)", "cut {my} [debt burden](name) by [{step}](down)", "had a [higher](up) [debt ratio](name)"]
      kind_of: ["people with a [debt ratio](name) of [{limit}](to)", "[heavily indebted](up) people"]
    self_emp:
      type: is
      said: [self-employment, being self-employed, freelancing]
      state: [self-employed, a freelancer]
      did: ["[went self-employed](is)", "[stopped freelancing](not)", "{was} [not self employed](not)", "[became a sole trader](is)"]
      kind_of: ["the [self-employed](is)", "[freelancers](is)", "those [not self-employed](not)"]
    age:
      type: number
      said: [age, age in years]
      range: [21, 70]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "{was} [older](up)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["[older](up) people", "[younger](down) people", "anyone [over the age of {value}](to)"]
    LTV:
      type: number
      said: [loan to value, loan-to-value ratio]
      range: [40, 100]
      unit: "%"
      did: ["got the [loan to value](name) down to [{value}](to)", "had a [lower](down) [LTV](name)", "cut the [LTV](name) by [{step}](down)"]
      kind_of: ["buyers with an [LTV](name) of [{limit}](to)"]
    PropType:
      type: category
      said: [property type, kind of house, type of home]
      levels: {Semidetached: [semi-detached, a semi], Detached: [detached], Midterrace: [terraced, mid terrace], Flat: [a flat, an apartment]}
      did: ["bought [a flat](is:=Flat)", "went for [a semi](is:=Semidetached)", "[didn't buy a flat](not:=Flat)", "chose a [detached](is:=Detached) house"]
      kind_of: ["people buying [apartments](is:=Flat)", "buyers of [terraced houses](is:=Midterrace)"]
    FTB:
      type: is
      said: [first-time buyer status, buying for the first time]
      state: [a first-time buyer]
      did: ["[had never bought before](is)", "{was} [not a first-time buyer](not)"]
      kind_of: ["[first-time buyers](is)", "[repeat buyers](not)"]

- case: [card application, application]
  person: [applicant, cardholder]
  people: [applicants, cardholders]
  result: [card approval, decision]
  good: [accepted, approved, given the card]
  bad: [rejected, denied, declined]
  features:
    ANN_INC:
      type: number
      said: [income, salary, wages, pay, earnings]
      range: [15000, 200000]
      unit: $
      did: ["earned [{value}](to)", "[got a raise](up)", "[earned more](up)", "[made less money](down)", "earned [twice as much](to)"]
      kind_of: ["[high earners](up)", "[low earners](down)", "those on a [salary](name) of [{limit}](to)"]
    FICO:
      type: number
      said: [credit score, credit rating, bureau score, FICO]
      range: [300, 850]
      unit: points
      did: ["had a [credit score](name) of [{value}](to)", "[improved](up) {my} [credit rating](name)", "raised {my} [credit score](name) by [{step}](up)", "got {my} [FICO](name) up to [{value}](to)", "had a [worse](down) [credit score](name)"]
      kind_of: ["people with a [credit score](name) of [{limit}](to)", "those with [poor](down) [credit ratings](name)"]
    INQ_6M:
      type: number
      said: [credit checks, hard searches, recent inquiries, credit enquiries]
      range: [0, 12]
      did: ["had [{value}](to) [hard searches](name)", "had [no recent inquiries](not)", "had [{step}](down) fewer [credit checks](name)", "[applied for credit less often](down)"]
      kind_of: ["people with [{limit}](to) [inquiries](name)", "those with [no credit checks](not)"]
    DELINQ_24M:
      type: number
      said: [late payments, missed payments, number of late payments, delinquencies, missed instalments]
      range: [0, 9]
      did: ["had [no late payments](not)", "[never missed a payment](not)", "had [{value}](to) [missed payments](name)", "had [{step}](up) more [late payments](name)", "[always paid on time](not)"]
      kind_of: ["people with [{limit}](to) [late payments](name)", "those who [never paid late](not)", "[late payers](is)"]
    RES_STATUS:
      type: category
      said: [housing, housing status, home ownership, living situation]
      levels: {RNT: [rented, renting, a tenant], OWN: [owned, owned outright, a homeowner], MTG: [mortgaged, on a mortgage], FAM: [with parents, living with family]}
      did: ["[rented](is:=RNT)", "[bought a place](is:=OWN)", "[owned {my} home](is:=OWN)", "[didn't rent](not:=RNT)", "[moved in with family](is:=FAM)"]
      kind_of: ["[renters](is:=RNT)", "[non-owners](not:=OWN)", "[tenants](is:=RNT)"]
    BK_FLAG:
      type: has
      said: [bankruptcy, past bankruptcy, insolvency]
      thing: [a bankruptcy on file, a past insolvency]
      did: ["[went bankrupt](is)", "[had never been bankrupt](not)", "[filed for bankruptcy](is)", "had [no insolvency](not) on record"]
      kind_of: ["[bankrupts](is)", "people with [no bankruptcies](not)"]
    CHK_BAL:
      type: number
      said: [current account balance, checking balance, bank balance, money in the bank]
      range: [0, 12000]
      unit: $
      did: ["kept [{value}](to) in {my} [current account](name)", "had [{step}](up) more in [checking](name)", "had [less](down) [in the bank](name)", "[emptied {my} checking account](not)"]
      kind_of: ["people with [{limit}](to) in their [checking account](name)", "those with a [bank balance](name) of [{limit}](to)"]
    SAV_BAL:
      type: number
      said: [savings, savings balance, money put aside, nest egg, rainy day fund]
      range: [0, 60000]
      unit: $
      did: ["had [{value}](to) [saved](name)", "[saved more](up)", "had [no savings](not)", "built {my} [savings](name) up to [{value}](to)", "[spent all {my} savings](not)"]
      kind_of: ["people with [{limit}](to) in [savings](name)", "those [without savings](not)", "[savers](is)"]
    UTIL_PCT:
      type: number
      said: [utilisation, credit utilization, card usage, share of limit used]
      range: [0, 100]
      unit: "%"
      did: ["used [{value}](to) of {my} limit", "[used less of {my} limit](down)", "cut {my} [utilisation](name) by [{step}](down)", "[ran the cards up higher](up)"]
      kind_of: ["people with [utilization](name) [{limit}](to)"]
    N_CARDS:
      type: number
      said: [number of cards, credit cards, open cards]
      range: [0, 12]
      did: ["had [{value}](to) [cards](name)", "closed [{step}](down) [cards](name)", "opened [another](up) [card](name)", "had [no credit cards](not)"]
      kind_of: ["people holding [{limit}](to) [cards](name)", "those [without a card](not)"]

- case: [finance application, car loan, deal]
  person: [customer, buyer]
  people: [customers, buyers]
  result: [finance decision, approval]
  good: [financed, approved, given finance]
  bad: [not financed, refused, turned away]
  features:
    "Monthly Pay (net)":
      type: number
      said: [income, salary, earnings, pay, take-home pay]
      range: [900, 7000]
      unit: £
      did: ["made [{step}](up) more", "earned [{step}](down) less", "[took a pay cut](down)", "got a [raise](name) of [{step}](up)", "earned [twice as much](to)"]
      kind_of: ["[high earners](up)", "those who make [{limit}](to)", "[low earners](down)"]
    Cash Down:
      type: number
      said: [deposit, down payment, money down, upfront payment]
      range: [0, 12000]
      unit: £
      did: ["put down [{value}](to)", "[put more down](up)", "added [{step}](up) to the [deposit](name)", "had [no deposit](not)", "paid [{step}](down) less [up front](name)"]
      kind_of: ["people putting down [{limit}](to)", "those with [no down payment](not)"]
    Agreement Length:
      type: number
      said: [term, loan length, repayment period, length of the loan, time to repay]
      range: [12, 60]
      unit: months
      did: ["repaid over [{value}](to)", "[paid it back sooner](down)", "took [{step}](up) longer to repay", "chose a [shorter](down) [term](name)", "extended the [term](name) to [{value}](to)"]
      kind_of: ["people repaying over [{limit}](to)", "those on [terms](name) of [{limit}](to)", "people with [long](up) [repayment periods](name)"]
    Time at Address:
      type: number
      said: [years at address, time at address, length of residence, time in current home]
      range: [0, 30]
      unit: years
      did: ["had [lived there](name) for [{value}](to)", "[stayed at the address longer](up)", "had [been at {my} address](name) [{step}](up) longer", "[moved in more recently](down)"]
      kind_of: ["people [at their address](name) for [{limit}](to)", "those who have [lived there](name) [{limit}](to)"]
    Time in Job:
      type: number
      said: [years in job, time in the job, length of employment, time with employer, length of service]
      range: [0, 35]
      unit: years
      did: ["had [been in the job](name) for [{value}](to)", "[stayed in the job longer](up)", "had [worked there](name) [{step}](up) longer", "had [been with {my} employer](name) [{value}](to)", "had [{step}](down) less [service](name)"]
      kind_of: ["people [in their job](name) for [{limit}](to)", "those who have [worked there](name) [{limit}](to)", "people [employed](name) for [{limit}](to)"]
    Age:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "{was} [younger](down)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["people [older than {value}](to)", "those [younger than {value}](to)", "[older](up) people"]
    Has Guarantor:
      type: has
      said: [guarantor, co-signer, backer]
      thing: [a guarantor, a co-signer]
      did: ["[found a guarantor](is)", "[had no guarantor](not)", "[got someone to co-sign](is)", "[applied without a co-signer](not)"]
      kind_of: ["people [with a guarantor](is)", "those [without a co-signer](not)"]
    Employment:
      type: category
      said: [employment status, employment, work situation, type of work]
      levels: {FT: [full-time, employed full time], PT: [part-time], SE: [self-employed, freelance], UN: [unemployed, out of work], RET: [retired]}
      did: ["[went full-time](is:=FT)", "[lost {my} job](is:=UN)", "[ran {my} own business](is:=SE)", "[retired](is:=RET)", "{was} [not self-employed](not:=SE)"]
      kind_of: ["[pensioners](is:=RET)", "[freelancers](is:=SE)", "[part-timers](is:=PT)"]
    Vehicle Price:
      type: number
      said: [car price, price of the car, cost of the vehicle]
      range: [3000, 60000]
      unit: £
      did: ["[picked a cheaper car](down)", "bought a [car costing](name) [{value}](to)", "spent [{step}](down) less on the [car](name)", "[went for a pricier model](up)"]
      kind_of: ["people buying [cars priced](name) [{limit}](to)"]
    Condition:
      type: category
      said: [car condition, new or used]
      levels: {New: [new, brand new], PreOwned: [used, second-hand], ExDemo: [ex-demo, a demonstrator]}
      did: ["[bought new](is:=New)", "got a [second-hand](is:=PreOwned) one", "[didn't buy new](not:=New)"]
      kind_of: ["[used car](is:=PreOwned) buyers", "people buying [new cars](is:=New)"]

- case: [business loan, request, file]
  person: [owner, business owner]
  people: [owners, businesses, firms]
  result: [funding decision, fundability]
  good: [funded, backed, approved]
  bad: [unfunded, rejected, passed over]
  features:
    facility_size:
      type: number
      said: [loan amount, amount, amount requested, loan size, principal]
      range: [5000, 500000]
      unit: $
      did: ["asked for [{step}](down) less", "[asked for more](up)", "only asked for [{value}](to)", "took out a [smaller](down) [loan](name)", "borrowed [half as much](to)"]
      kind_of: ["people borrowing [{limit}](to)", "people who applied for [loans](name) worth [{limit}](to)", "those with [big](up) [loans](name)"]
    tenor_m:
      type: number
      said: [term, loan length, duration, time to repay, length of the loan]
      range: [6, 84]
      unit: months
      did: ["repaid over [{value}](to)", "spread it over [{value}](to)", "took [{step}](up) longer to repay", "cut the [term](name) by [{step}](down)", "[took longer to pay it off](up)"]
      kind_of: ["people repaying over [{limit}](to)", "those on [terms](name) of [{limit}](to)", "people with [long](up) [repayment periods](name)"]
    owner_score:
      type: number
      said: [credit score, credit rating, bureau score, FICO]
      range: [300, 850]
      unit: points
      did: ["had a [credit score](name) of [{value}](to)", "[improved](up) {my} [credit rating](name)", "raised {my} [credit score](name) by [{step}](up)", "got {my} [FICO](name) up to [{value}](to)", "had a [worse](down) [credit score](name)"]
      kind_of: ["people with a [credit score](name) of [{limit}](to)", "those with [poor](down) [credit ratings](name)"]
    existing_debt:
      type: number
      said: [debt, total debt, amount owed, outstanding balance, existing borrowing]
      range: [0, 300000]
      unit: $
      did: ["paid off [{step}](down)", "[owed less](down)", "[cleared {my} debts](not)", "ran up [another {step}](up) of [debt](name)", "had [no debt](not)"]
      kind_of: ["people owing [{limit}](to)", "[debt-free](not) people", "those with [debts](name) of [{limit}](to)"]
    annual_turnover:
      type: number
      said: [turnover, revenue, sales, takings]
      range: [20000, 3000000]
      unit: $
      did: ["turned over [{value}](to)", "[sold more](up)", "grew [revenue](name) by [{step}](up)", "lost [{step}](down) in [sales](name)"]
      kind_of: ["firms with [turnover](name) [{limit}](to)", "businesses taking [{limit}](to)"]
    net_margin:
      type: number
      said: [profit margin, margin, profitability]
      range: [0.5, 35.0]
      unit: "%"
      did: ["had a [margin](name) of [{value}](to)", "{was} [more profitable](up)", "made [no profit](not)"]
      kind_of: ["firms with [margins](name) [{limit}](to)"]
    yrs_trading:
      type: number
      said: [years trading, time in business, business age]
      range: [0, 40]
      unit: years
      did: ["had [been trading](name) for [{value}](to)", "[had been in business longer](up)", "[traded](name) for [another {step}](up)"]
      kind_of: ["businesses [trading](name) for [{limit}](to)"]
    headcount:
      type: number
      said: [staff, employees, number of employees]
      range: [0, 120]
      did: ["employed [{value}](to) [people](name)", "hired [{step}](up) more [staff](name)", "let [{step}](down) [employees](name) go", "had [no employees](not)"]
      kind_of: ["firms with [{limit}](to) [staff](name)"]
    Secured:
      type: has
      said: [collateral, security]
      thing: [collateral, security to offer]
      did: ["[put up collateral](is)", "[offered no security](not)", "[secured the loan](is)"]
      kind_of: ["[secured](is) borrowers", "those [without collateral](not)"]
    SIC_group:
      type: category
      said: [sector, industry, line of business]
      levels: {I56: [hospitality, restaurants], F41: [construction, building], G47: [retail], J62: [software, tech]}
      did: ["[ran a shop](is:=G47)", "worked [in construction](is:=F41)", "{was} [not in hospitality](not:=I56)"]
      kind_of: ["[builders](is:=F41)", "[retailers](is:=G47)", "[tech firms](is:=J62)"]

- case: [account, record, loan]
  person: [borrower, client]
  people: [borrowers, clients]
  result: [default risk, risk of default]
  good: [likely to repay, a repayer, safe]
  bad: [likely to default, a defaulter, a default risk]
  features:
    AGE:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "{was} [older](up)", "{was} [younger](down)", "{was} [a bit older](up)"]
      kind_of: ["people [older than {value}](to)", "those [younger than {value}](to)", "anyone [over the age of {value}](to)"]
    SEX:
      type: category
      said: [gender, sex]
      levels: {"2": [female, a woman], "1": [male, a man]}
      did: ["{was} [a woman](is:=2)", "{was} [a man](is:=1)", "{was} [male](is:=1)", "identified as [female](is:=2)", "{was} [not a woman](not:=2)"]
      kind_of: ["[men](is:=1)", "[females](is:=2)", "[guys](is:=1)"]
    MARITAL:
      type: category
      said: [marital status, relationship status, marriage]
      levels: {Never-married: [single, never married], Married-civ: [married], Divorced: [divorced], Widowed: [widowed]}
      did: ["[got married](is:=Married-civ)", "{was} [single](is:=Never-married)", "{was} [not married](not:=Married-civ)", "[had never married](is:=Never-married)", "[tied the knot](is:=Married-civ)"]
      kind_of: ["[divorcees](is:=Divorced)", "[widows](is:=Widowed)", "[unmarried](not:=Married-civ) people"]
    EDU_LVL:
      type: category
      said: [education, education level, qualifications, schooling]
      levels: {HS: [high school, secondary school], BA: [bachelor's, a degree], MA: [master's, postgraduate], PHD: [doctorate, PhD]}
      did: ["[got a degree](is:=BA)", "[did a master's](is:=MA)", "only [finished high school](is:=HS)", "[didn't have a degree](not:=BA)", "[graduated from college](is:=BA)"]
      kind_of: ["[graduates](is:=BA)", "[school leavers](is:=HS)", "those [without a degree](not:=BA)"]
    TotalOwed:
      type: number
      said: [debt, total debt, amount owed, outstanding balance, existing borrowing]
      range: [0, 60000]
      unit: £
      did: ["owed [{value}](to)", "paid off [{step}](down)", "[owed less](down)", "had [no debt](not)", "[paid down some debt](down)"]
      kind_of: ["people owing [{limit}](to)", "[debt-free](not) people", "those with [debts](name) of [{limit}](to)"]
    TimesPaidLate:
      type: number
      said: [late payments, missed payments, number of late payments, delinquencies, missed instalments]
      range: [0, 9]
      did: ["had [no late payments](not)", "[never missed a payment](not)", "had [{value}](to) [missed payments](name)", "had [fewer](down) [delinquencies](name)", "[always paid on time](not)"]
      kind_of: ["people with [{limit}](to) [late payments](name)", "those who [never paid late](not)", "[late payers](is)"]
    NetEarnings:
      type: number
      said: [income, salary, wages, pay, take-home pay]
      range: [12000, 140000]
      unit: £
      did: ["earned [{value}](to)", "[took a pay cut](down)", "[made less money](down)", "{was} paid [{value}](to)", "earned [twice as much](to)"]
      kind_of: ["people earning [{limit}](to)", "[low earners](down)", "people with [no income](not)"]
    AnyArrears:
      type: has
      said: [arrears, being in arrears]
      thing: [arrears, payments overdue]
      did: ["[fell into arrears](is)", "[caught up on the arrears](not)", "[had no arrears](not)"]
      kind_of: ["people [in arrears](is)", "those [not in arrears](not)"]
    int_rate:
      type: number
      said: [interest rate, rate, APR]
      range: [2.5, 29.9]
      unit: "%"
      did: ["paid [{value}](to) [interest](name)", "got a [lower](down) [rate](name)", "had the [APR](name) cut by [{step}](down)"]
      kind_of: ["borrowers on a [rate](name) of [{limit}](to)"]
    subgrade:
      type: category
      said: [grade, risk band, loan grade]
      levels: {A1: [A1, top grade], B12: [B12], C3: [C3], D7: [D7, bottom grade]}
      did: ["{was} graded [A1](is:=A1)", "moved into [band](name) [B12](is:=B12)", "{was} [not in D7](not:=D7)"]
      kind_of: ["[grade](name) [C3](is:=C3) borrowers"]

- case: [microloan, request]
  person: [farmer, member]
  people: [farmers, members]
  result: [loan eligibility, eligibility]
  good: [eligible, granted the loan, successful]
  bad: [not eligible, ineligible, unsuccessful]
  features:
    loanSize:
      type: number
      said: [loan amount, amount, sum borrowed, principal, loan size]
      range: [50, 3000]
      unit: $
      did: ["borrowed [{value}](to)", "asked for [{step}](down) less", "[asked for more](up)", "only asked for [{value}](to)", "borrowed [{step}](up) more"]
      kind_of: ["those asking for [{limit}](to)", "people borrowing [{limit}](to)", "those with [big](up) [loans](name)"]
    gender:
      type: category
      said: [gender, sex]
      levels: {female: [female, a woman], male: [male, a man]}
      did: ["{was} [a man](is:=male)", "{was} [male](is:=male)", "identified as [female](is:=female)", "had been born [male](is:=male)", "{was} [not a woman](not:=female)"]
      kind_of: ["[men](is:=male)", "[females](is:=female)", "[males](is:=male)"]
    numDependants:
      type: number
      said: [children, number of children, kids, dependants, number of dependents]
      range: [0, 6]
      did: ["had [{value}](to) [children](name)", "had [fewer](down) [dependants](name)", "supported [{value}](to) [dependents](name)", "[didn't have children](not)", "had [{step}](up) more [kids](name)"]
      kind_of: ["families with [{limit}](to) [kids](name)", "those with [{limit}](to) [dependants](name)", "[childless](not) people"]
    cosigner:
      type: has
      said: [guarantor, co-signer, backer]
      thing: [a guarantor, a co-signer]
      did: ["[found a guarantor](is)", "[had no guarantor](not)", "[got someone to co-sign](is)", "[applied without a co-signer](not)"]
      kind_of: ["people [with a guarantor](is)", "those [without a co-signer](not)"]
    groupSavings:
      type: number
      said: [savings, savings balance, money put aside, nest egg, rainy day fund]
      range: [0, 900]
      unit: $
      did: ["had [{value}](to) [saved](name)", "[saved more](up)", "had [no savings](not)", "took [{step}](down) out of [savings](name)", "built {my} [savings](name) up to [{value}](to)"]
      kind_of: ["people with [{limit}](to) in [savings](name)", "those [without savings](not)", "[savers](is)"]
    landHa:
      type: number
      said: [land, farm size, plot size, acreage]
      range: [0.2, 12.0]
      unit: hectares
      did: ["farmed [{value}](to)", "[had a bigger plot](up)", "sold [{step}](down) of [land](name)", "had [no land](not)"]
      kind_of: ["farmers with [{limit}](to) of [land](name)", "[landless](not) members"]
    cattle:
      type: number
      said: [cattle, cows, herd size, livestock]
      range: [0, 30]
      did: ["kept [{value}](to) [cows](name)", "bought [{step}](up) more [cattle](name)", "[sold the whole herd](not)"]
      kind_of: ["farmers with [{limit}](to) [cattle](name)", "those with [no livestock](not)"]
    mainCrop:
      type: category
      said: [crop, main crop]
      levels: {maize: [maize, corn], coffee: [coffee], drybeans: [beans, dry beans], rice: [rice]}
      did: ["grew [coffee](is:=coffee)", "switched to [beans](is:=drybeans)", "[stopped growing maize](not:=maize)"]
      kind_of: ["[rice growers](is:=rice)", "[coffee farmers](is:=coffee)"]
    irrigated:
      type: has
      said: [irrigation, water supply]
      thing: [irrigation, irrigated fields]
      did: ["[put in irrigation](is)", "[didn't irrigate](not)"]
      kind_of: ["farmers [with irrigation](is)", "[rain-fed](not) farms"]
    priorCycles:
      type: number
      said: [previous loans, loan cycles, loans repaid]
      range: [0, 10]
      did: ["had repaid [{value}](to) [previous loans](name)", "[had never borrowed before](not)", "completed [another](up) [loan cycle](name)"]
      kind_of: ["members with [{limit}](to) [earlier loans](name)"]

- case: [order, checkout, purchase]
  person: [shopper, customer]
  people: [shoppers, customers]
  result: [pay-later decision, approval]
  good: [allowed to pay later, approved, let through]
  bad: [blocked, declined, made to pay upfront]
  features:
    cust_age:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](down) younger", "turned [{value}](to)", "{was} [younger](down)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["people [older than {value}](to)", "people aged [{limit}](to)", "[older](up) people"]
    missed_instal:
      type: number
      said: [late payments, missed payments, number of late payments, delinquencies, missed instalments]
      range: [0, 9]
      did: ["had [no late payments](not)", "[never missed a payment](not)", "had [fewer](down) [delinquencies](name)", "had [{step}](up) more [late payments](name)", "[always paid on time](not)"]
      kind_of: ["people with [{limit}](to) [late payments](name)", "those who [never paid late](not)", "[late payers](is)"]
    soft_score:
      type: number
      said: [credit score, credit rating, bureau score, FICO]
      range: [300, 850]
      unit: points
      did: ["had a [credit score](name) of [{value}](to)", "[improved](up) {my} [credit rating](name)", "raised {my} [credit score](name) by [{step}](up)", "got {my} [FICO](name) up to [{value}](to)", "had a [worse](down) [credit score](name)"]
      kind_of: ["people with a [credit score](name) of [{limit}](to)", "those with [poor](down) [credit ratings](name)"]
    hard_pulls:
      type: number
      said: [credit checks, hard searches, recent inquiries, credit enquiries]
      range: [0, 12]
      did: ["had [{value}](to) [hard searches](name)", "had [no recent inquiries](not)", "had [{step}](down) fewer [credit checks](name)", "[applied for credit less often](down)"]
      kind_of: ["people with [{limit}](to) [inquiries](name)", "those with [no credit checks](not)"]
    basket_total:
      type: number
      said: [basket total, order value, basket, cart size]
      range: [15.0, 1500.0]
      unit: €
      did: ["spent [{value}](to)", "[bought less](down)", "took [{step}](down) off the [order](name)", "added [{step}](up) to the [basket](name)"]
      kind_of: ["shoppers spending [{limit}](to)"]
    open_plans:
      type: number
      said: [open plans, active plans, instalment plans]
      range: [0, 8]
      did: ["had [{value}](to) [plans](name) open", "paid off [{step}](down) [plans](name)", "had [no other plans](not)"]
      kind_of: ["people with [{limit}](to) [active plans](name)"]
    TenureLessThan2:
      type: is
      said: [new customer status, being a new customer]
      state: [a new customer]
      did: ["had [been a customer](name) for [less than 2 years](to)", "{was} [not a new customer](not)", "[had only just joined](is)"]
      kind_of: ["[new customers](is)", "[customers](name) of [under two years](to)"]
    email_verified:
      type: is
      said: [email verification, verified email]
      state: [verified]
      did: ["[verified {my} email](is)", "[hadn't confirmed {my} email](not)"]
      kind_of: ["[verified](is) shoppers", "[unverified](not) users"]
    pay_method:
      type: category
      said: [payment method, way of paying]
      levels: {debitcard: [debit card], creditcard: [credit card], prepaid: [prepaid card], ewallet: [e-wallet, digital wallet]}
      did: ["paid by [debit card](is:=debitcard)", "used a [digital wallet](is:=ewallet)", "[didn't use a prepaid card](not:=prepaid)"]
      kind_of: ["[prepaid](is:=prepaid) users", "people paying by [credit card](is:=creditcard)"]

- case: [refinance application, application, request]
  person: [graduate, borrower]
  people: [graduates, borrowers]
  result: [refinancing, qualification]
  good: [qualified, prequalified, accepted]
  bad: [disqualified, denied, not qualified]
  features:
    Starting_Salary:
      type: number
      said: [income, salary, take-home pay, pay, earnings]
      range: [22000, 160000]
      unit: $
      did: ["[got a raise](up)", "[earned more](up)", "brought in [{value}](to)", "had [no income](not)", "earned [twice as much](to)"]
      kind_of: ["people earning [{limit}](to)", "those who make [{limit}](to)", "people with [no income](not)"]
    Student_Debt:
      type: number
      said: [debt, total debt, amount owed, outstanding balance, existing borrowing]
      range: [4000, 180000]
      unit: $
      did: ["owed [{value}](to)", "paid off [{step}](down)", "[owed less](down)", "[cleared {my} debts](not)", "[paid down some debt](down)"]
      kind_of: ["people owing [{limit}](to)", "[debt-free](not) people", "those with [debts](name) of [{limit}](to)"]
    Highest_Award:
      type: category
      said: [education, education level, qualifications, schooling]
      levels: {Diploma: [high school, secondary school], Bachelors: [bachelor's, a degree], Masters: [master's, postgraduate], Doctoral: [doctorate, PhD]}
      did: ["[got a degree](is:=Bachelors)", "[did a master's](is:=Masters)", "[had a PhD](is:=Doctoral)", "[didn't have a degree](not:=Bachelors)", "[graduated from college](is:=Bachelors)"]
      kind_of: ["[graduates](is:=Bachelors)", "people with [a doctorate](is:=Doctoral)", "those [without a degree](not:=Bachelors)"]
    Co_Signed:
      type: has
      said: [guarantor, co-signer, backer]
      thing: [a guarantor, a co-signer]
      did: ["[found a guarantor](is)", "[had no guarantor](not)", "[got someone to co-sign](is)", "[applied without a co-signer](not)"]
      kind_of: ["people [with a guarantor](is)", "those [without a co-signer](not)"]
    New_Term:
      type: number
      said: [term, loan length, duration, repayment period, time to repay]
      range: [5, 20]
      unit: years
      did: ["repaid over [{value}](to)", "took [{step}](up) longer to repay", "chose a [shorter](down) [term](name)", "[took longer to pay it off](up)", "extended the [term](name) to [{value}](to)"]
      kind_of: ["people repaying over [{limit}](to)", "those on [terms](name) of [{limit}](to)", "people with [long](up) [repayment periods](name)"]
    Credit_Pts:
      type: number
      said: [credit score, credit rating, bureau score, FICO]
      range: [300, 850]
      unit: points
      did: ["had a [credit score](name) of [{value}](to)", "[improved](up) {my} [credit rating](name)", "raised {my} [credit score](name) by [{step}](up)", "got {my} [FICO](name) up to [{value}](to)", "had a [worse](down) [credit score](name)"]
      kind_of: ["people with a [credit score](name) of [{limit}](to)", "those with [poor](down) [credit ratings](name)"]
    Enrollment:
      type: category
      said: [enrolment, enrollment status, student status]
      levels: {Not Enrolled: [not enrolled, finished studying], Half Time: [half-time], Full Time: [full-time]}
      did: ["[studied full time](is:=Full Time)", "[left college](is:=Not Enrolled)", "dropped to [half-time](is:=Half Time)"]
      kind_of: ["[full-time students](is:=Full Time)"]
    AutoPay:
      type: is
      said: [autopay, direct debit, automatic payments]
      state: [on autopay]
      did: ["[set up autopay](is)", "[cancelled the direct debit](not)", "[didn't use autopay](not)"]
      kind_of: ["people [on autopay](is)", "those [without a direct debit](not)"]
    Rent_pm:
      type: number
      said: [rent, monthly rent, housing costs]
      range: [0, 3200]
      unit: $
      did: ["paid [{value}](to) in [rent](name)", "[found a cheaper place](down)", "cut {my} [rent](name) by [{step}](down)", "[lived rent-free](not)"]
      kind_of: ["people whose [rent](name) is [{limit}](to)"]

- case: [overdraft request, limit increase, request]
  person: [account holder, customer]
  people: [account holders, customers]
  result: [overdraft decision, affordability]
  good: [granted, agreed, affordable]
  bad: [withheld, refused, unaffordable]
  features:
    AverageCurrentAccountBalance:
      type: number
      said: [current account balance, checking balance, bank balance, money in the bank]
      range: [0, 9000]
      unit: £
      did: ["kept [{value}](to) in {my} [current account](name)", "had [{step}](up) more in [checking](name)", "had [less](down) [in the bank](name)", "[emptied {my} checking account](not)"]
      kind_of: ["people with [{limit}](to) in their [checking account](name)", "those with a [bank balance](name) of [{limit}](to)"]
    InstantAccessSavingsBalance:
      type: number
      said: [savings, savings balance, money put aside, nest egg, rainy day fund]
      range: [0, 50000]
      unit: £
      did: ["had [{value}](to) [saved](name)", "[saved more](up)", "put away [another {step}](up)", "took [{step}](down) out of [savings](name)", "built {my} [savings](name) up to [{value}](to)"]
      kind_of: ["people with [{limit}](to) in [savings](name)", "those [without savings](not)", "[savers](is)"]
    MonthlyCreditedSalary:
      type: number
      said: [income, salary, earnings, pay, take-home pay]
      range: [600, 8000]
      unit: £
      did: ["earned [{value}](to)", "made [{step}](up) more", "[got a raise](up)", "had [no income](not)", "earned [twice as much](to)"]
      kind_of: ["[low earners](down)", "people with [no income](not)", "those on a [salary](name) of [{limit}](to)"]
    YearsAtPresentAddress:
      type: number
      said: [years at address, time at address, length of residence, time in current home]
      range: [0, 30]
      unit: years
      did: ["had [lived there](name) for [{value}](to)", "[stayed at the address longer](up)", "had [been at {my} address](name) [{step}](up) longer", "[moved in more recently](down)"]
      kind_of: ["people [at their address](name) for [{limit}](to)", "those who have [lived there](name) [{limit}](to)"]
    AgeInYears:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](up) older", "turned [{value}](to)", "{was} [older](up)", "{was} [younger](down)", "{was} aged [{value}](to)"]
      kind_of: ["[older](up) people", "[younger](down) people", "anyone [over the age of {value}](to)"]
    EverInsolvent:
      type: has
      said: [bankruptcy, past bankruptcy, insolvency]
      thing: [a bankruptcy on file, a past insolvency]
      did: ["[went bankrupt](is)", "[had never been bankrupt](not)", "[filed for bankruptcy](is)", "had [no insolvency](not) on record"]
      kind_of: ["[bankrupts](is)", "people with [no bankruptcies](not)"]
    RequestedLimit:
      type: number
      said: [limit, overdraft limit, limit requested]
      range: [100, 5000]
      unit: £
      did: ["asked for a [limit](name) of [{value}](to)", "wanted a [smaller](down) [overdraft](name)", "asked for [{step}](down) less"]
      kind_of: ["those asking for [{limit}](to)"]
    NumberOfReturnedDirectDebits:
      type: number
      said: [bounced payments, returned direct debits, failed debits]
      range: [0, 10]
      did: ["had [{value}](to) [bounced payments](name)", "[never bounced a payment](not)", "had [fewer](down) [returned debits](name)"]
      kind_of: ["people with [{limit}](to) [bounced payments](name)"]
    GamblingSpendFlag:
      type: has
      said: [gambling, betting]
      thing: [gambling transactions]
      did: ["[stopped gambling](not)", "[placed bets](is)", "[didn't gamble](not)"]
      kind_of: ["[gamblers](is)", "[non-gamblers](not)"]
    JointAccount:
      type: is
      said: [joint account, shared account]
      state: [a joint account holder]
      did: ["[opened a joint account](is)", "[didn't share the account](not)"]
      kind_of: ["[joint account holders](is)"]

- case: [home improvement loan, application]
  person: [homeowner, applicant]
  people: [homeowners, applicants]
  result: [loan outcome, lending decision]
  good: [sanctioned, passed, okayed]
  bad: [not sanctioned, failed, rejected]
  features:
    amt_req:
      type: number
      said: [loan amount, amount, loan size, principal, amount requested]
      range: [3000, 80000]
      unit: €
      did: ["asked for [{step}](down) less", "[borrowed less](down)", "only asked for [{value}](to)", "borrowed [{step}](up) more", "applied for a [loan](name) of [{value}](to)"]
      kind_of: ["those asking for [{limit}](to)", "people who applied for [loans](name) worth [{limit}](to)", "those with [big](up) [loans](name)"]
    hh_inc:
      type: number
      said: [income, salary, pay, wages, earnings]
      range: [18000, 150000]
      unit: €
      did: ["earned [{value}](to)", "made [{step}](up) more", "[earned more](up)", "had [no income](not)", "earned [twice as much](to)"]
      kind_of: ["people earning [{limit}](to)", "[high earners](up)", "those on a [salary](name) of [{limit}](to)"]
    spouse_inc:
      type: number
      said: [partner's income, second income, joint applicant's earnings, co-borrower income, spouse's salary]
      range: [0, 70000]
      unit: €
      did: ["had a [partner earning](name) [{value}](to)", "had [no second income](not)", "had a [partner who earned more](up)", "had a [co-borrower making](name) [{step}](down) less", "[lost the second income](not)"]
      kind_of: ["those whose [partner earns](name) [{limit}](to)", "people with [no second income](not)", "couples with a [second income](name) of [{limit}](to)"]
    emp_len:
      type: number
      said: [years in job, time in the job, job tenure, length of service, length of employment]
      range: [0, 35]
      unit: years
      did: ["had [been in the job](name) for [{value}](to)", "[stayed in the job longer](up)", "had [worked there](name) [{step}](up) longer", "had [been with {my} employer](name) [{value}](to)", "had [{step}](down) less [service](name)"]
      kind_of: ["people [in their job](name) for [{limit}](to)", "those who have [worked there](name) [{limit}](to)", "people [employed](name) for [{limit}](to)"]
    civil_status:
      type: category
      said: [marital status, relationship status, marriage]
      levels: {S: [single, never married], M: [married], D: [divorced], W: [widowed]}
      did: ["[got married](is:=M)", "{was} [single](is:=S)", "[got divorced](is:=D)", "{was} [not married](not:=M)", "[had never married](is:=S)"]
      kind_of: ["[singles](is:=S)", "[divorcees](is:=D)", "[widows](is:=W)"]
    d2i:
      type: number
      said: [debt-to-income ratio, debt ratio, debt to income, debt burden]
      range: [2.0, 65.0]
      unit: "%"
      did: ["got {my} [debt ratio](name) down to [{value}](to)", "[lowered](down) {my} [debt to income](name)", "cut {my} [debt burden](name) by [{step}](down)", "had a [higher](up) [debt ratio](name)"]
      kind_of: ["people with a [debt ratio](name) of [{limit}](to)", "[heavily indebted](up) people"]
    equity:
      type: number
      said: [equity, home equity, stake in the house]
      range: [0, 400000]
      unit: €
      did: ["had [{value}](to) of [equity](name)", "built up [more](up) [equity](name)", "had [no equity](not)"]
      kind_of: ["owners with [equity](name) [{limit}](to)"]
    works:
      type: category
      said: [purpose, reason for the loan, type of work]
      levels: {loftconv: [loft conversion], newkitchen: [a new kitchen], solarPV: [solar panels], roofrepair: [roof repairs]}
      did: ["wanted it for [solar panels](is:=solarPV)", "[fixed the roof](is:=roofrepair)", "borrowed for [a kitchen](is:=newkitchen)"]
      kind_of: ["those applying for [roof repair](is:=roofrepair) loans", "people [converting a loft](is:=loftconv)"]
    n_CCJ:
      type: number
      said: [court judgments, CCJs, judgments]
      range: [0, 4]
      did: ["had [no CCJs](not)", "had [{value}](to) [court judgments](name)", "got [{step}](down) [judgments](name) removed"]
      kind_of: ["people with [{limit}](to) [CCJs](name)"]
    SecondCharge:
      type: has
      said: [second mortgage, second charge]
      thing: [a second mortgage]
      did: ["[paid off the second mortgage](not)", "[took out a second charge](is)"]
      kind_of: ["owners [with a second mortgage](is)", "those with [no second charge](not)"]

- case: [advance, cash advance, request]
  person: [worker, user]
  people: [workers, users]
  result: [advance decision, repayment risk]
  good: [trustworthy, approved, good for it]
  bad: [untrustworthy, denied, too risky]
  features:
    netPay:
      type: number
      said: [income, salary, take-home pay, pay, wages]
      range: [600, 5000]
      unit: $
      did: ["earned [{value}](to)", "earned [{step}](down) less", "[got a raise](up)", "brought in [{value}](to)", "had [no income](not)"]
      kind_of: ["people earning [{limit}](to)", "those who make [{limit}](to)", "[low earners](down)"]
    advanceAmt:
      type: number
      said: [loan amount, amount, sum borrowed, principal, amount requested]
      range: [50, 1000]
      unit: $
      did: ["borrowed [{value}](to)", "[asked for more](up)", "only asked for [{value}](to)", "took out a [smaller](down) [loan](name)", "borrowed [half as much](to)"]
      kind_of: ["people borrowing [{limit}](to)", "people who applied for [loans](name) worth [{limit}](to)", "those with [big](up) [loans](name)"]
    dueInDays:
      type: number
      said: [term, loan length, time to repay, length of the loan, repayment period]
      range: [7, 45]
      unit: days
      did: ["[paid it back sooner](down)", "chose a [shorter](down) [term](name)", "cut the [term](name) by [{step}](down)", "[took longer to pay it off](up)", "extended the [term](name) to [{value}](to)"]
      kind_of: ["people repaying over [{limit}](to)", "those on [terms](name) of [{limit}](to)", "people with [long](up) [repayment periods](name)"]
    checkingBal:
      type: number
      said: [current account balance, checking balance, bank balance, money in the bank]
      range: [0, 2500]
      unit: $
      did: ["kept [{value}](to) in {my} [current account](name)", "had [{step}](up) more in [checking](name)", "had [less](down) [in the bank](name)", "[emptied {my} checking account](not)"]
      kind_of: ["people with [{limit}](to) in their [checking account](name)", "those with a [bank balance](name) of [{limit}](to)"]
    Sex:
      type: category
      said: [gender, sex]
      levels: {Female: [female, a woman], Male: [male, a man]}
      did: ["{was} [a woman](is:=Female)", "{was} [a man](is:=Male)", "{was} [male](is:=Male)", "had been born [male](is:=Male)", "{was} [not a woman](not:=Female)"]
      kind_of: ["[men](is:=Male)", "[males](is:=Male)", "[ladies](is:=Female)"]
    RentsOrOwns:
      type: category
      said: [housing, housing status, home ownership, living situation]
      levels: {Rents: [rented, renting, a tenant], Owns: [owned, owned outright, a homeowner], Mortgage: [mortgaged, on a mortgage], Family: [with parents, living with family]}
      did: ["[rented](is:=Rents)", "[bought a place](is:=Owns)", "[didn't rent](not:=Rents)", "[moved in with family](is:=Family)", "[had a mortgage](is:=Mortgage)"]
      kind_of: ["[renters](is:=Rents)", "[homeowners](is:=Owns)", "[tenants](is:=Rents)"]
    EmployedLessThan6Months:
      type: is
      said: [being new in the job, short job tenure]
      state: [new in the job]
      did: ["had [been employed](name) for [under 6 months](to)", "[had just started the job](is)", "{was} [not new in the job](not)"]
      kind_of: ["people [employed](name) for [less than six months](to)", "[new starters](is)"]
    Jobless:
      type: is
      said: [unemployment, being out of work]
      state: [unemployed, out of work]
      did: ["[lost {my} job](is)", "[found work](not)", "{was} [not unemployed](not)"]
      kind_of: ["the [unemployed](is)", "[jobless](is) people"]
    NumberOfAdvancesOutstanding:
      type: number
      said: [outstanding advances, number of advances]
      range: [0, 5]
      did: ["had [{value}](to) [outstanding advances](name)", "paid back [{step}](down) [advances](name)", "took [another](up) [advance](name)"]
      kind_of: ["users with [{limit}](to) [advances](name)"]
    DebtsWithOtherLenders:
      type: has
      said: [debts elsewhere, other lenders]
      thing: [debts with other lenders]
      did: ["[owed money elsewhere](is)", "[had no debts elsewhere](not)", "[paid off the other lenders](not)"]
      kind_of: ["people [with debts elsewhere](is)", "those who [don't owe other lenders](not)"]
    reasonMedicalBill:
      type: is
      said: [medical purpose, medical bill]
      state: [borrowing for a medical bill]
      did: ["[needed it for a medical bill](is)", "[didn't need it for medical costs](not)"]
      kind_of: ["those asking for [medical advances](is)"]
