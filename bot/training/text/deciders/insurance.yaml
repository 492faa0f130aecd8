- case: [quote, policy, proposal]
  person: [driver, policyholder]
  people: [drivers, motorists]
  result: [insurability, cover]
  good: [insurable, covered, offered cover]
  bad: [uninsurable, refused cover, declined]
  features:
    DrvAge:
      type: number
      said: [age, age in years]
      range: [17, 88]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "{was} [older](up)", "{was} [younger](down)", "{was} [a bit older](up)"]
      kind_of: ["people [older than {value}](to)", "those [younger than {value}](to)", "anyone [over the age of {value}](to)"]
    DrvGender:
      type: category
      said: [gender, sex]
      levels: {F: [female, a woman], M: [male, a man]}
      did: ["{was} [a woman](is:=F)", "{was} [a man](is:=M)", "{was} [male](is:=M)", "identified as [female](is:=F)", "{was} [not a woman](not:=F)"]
      kind_of: ["[females](is:=F)", "[males](is:=M)", "[guys](is:=M)"]
    ClaimNb:
      type: number
      said: [claims, number of claims, past claims, claims history]
      range: [0, 7]
      did: ["had made [{value}](to) [claims](name)", "[had never claimed](not)", "made [another](up) [claim](name)", "had [fewer](down) [claims](name)", "had [no claims](not)"]
      kind_of: ["people with [{limit}](to) [claims](name)", "those who [never claimed](not)"]
    Zone:
      type: category
      said: [area, type of area, location, neighbourhood type]
      levels: {U1: [urban, city], S2: [suburban, semi rural, the suburbs], R3: [rural, countryside]}
      did: ["[moved to the city](is:=U1)", "lived [in the countryside](is:=R3)", "lived in a [suburban](is:=S2) [area](name)", "[didn't live in a city](not:=U1)", "bought somewhere [rural](is:=R3)"]
      kind_of: ["[city dwellers](is:=U1)", "people in [rural](is:=R3) [areas](name)", "those [in the suburbs](is:=S2)"]
    LicYears:
      type: number
      said: [years licensed, driving experience, time driving]
      range: [0, 60]
      unit: years
      did: ["had [been driving](name) for [{value}](to)", "[had driven for longer](up)", "had [{step}](up) more [experience](name)"]
      kind_of: ["drivers [licensed](name) for [{limit}](to)"]
    AnnualMiles:
      type: number
      said: [mileage, annual mileage, miles driven]
      range: [1000, 35000]
      unit: miles
      did: ["drove [{value}](to) a year", "[drove less](down)", "cut {my} [mileage](name) by [{step}](down)", "did [{step}](up) more"]
      kind_of: ["people driving [{limit}](to)"]
    PenaltyPts:
      type: number
      said: [penalty points, points on the licence, endorsements]
      range: [0, 12]
      did: ["had [{value}](to) [penalty points](name)", "had [no points](not)", "got [{step}](up) more [endorsements](name)"]
      kind_of: ["drivers with [{limit}](to) [points](name)"]
    VehAge:
      type: number
      said: [car's age, vehicle age, age of the car]
      range: [0, 25]
      unit: years
      did: ["[drove a newer car](down)", "had a [car aged](name) [{value}](to)", "[bought an older car](up)"]
      kind_of: ["people with [cars](name) [older than {value}](to)"]
    Telematics:
      type: has
      said: [black box, telematics, tracker]
      thing: [a black box, a tracker]
      did: ["[fitted a black box](is)", "[took the tracker out](not)", "[had no telematics](not)"]
      kind_of: ["drivers [with a black box](is)"]
    Overnight:
      type: category
      said: [parking, overnight parking]
      levels: {Lockedgarage: [garage, a locked garage], Driveway: [driveway], Onstreet: [on the street, on the road]}
      did: ["parked [in a garage](is:=Lockedgarage)", "[didn't park on the street](not:=Onstreet)", "kept it [on the drive](is:=Driveway)"]
      kind_of: ["people who park [on the road](is:=Onstreet)"]

- case: [life insurance application, application, policy]
  person: [applicant, client]
  people: [applicants, clients]
  result: [underwriting class, rating]
  good: [a standard risk, standard, accepted on normal terms]
  bad: [a substandard risk, rated up, loaded]
  features:
    age_next_bday:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "turned [{value}](to)", "{was} [older](up)", "{was} [younger](down)"]
      kind_of: ["people [older than {value}](to)", "people aged [{limit}](to)", "anyone [over the age of {value}](to)"]
    tobacco:
      type: is
      said: [smoking, smoking status, tobacco use]
      state: [a smoker]
      did: ["[smoked](is)", "[didn't smoke](not)", "[took up smoking](is)", "[had never smoked](not)", "[gave up cigarettes](not)"]
      kind_of: ["[smokers](is)", "[non-smokers](not)", "people who [don't smoke](not)"]
    BMI:
      type: number
      said: [BMI, body mass index, body mass]
      range: [16.0, 48.0]
      did: ["got {my} [BMI](name) down to [{value}](to)", "[lost weight](down)", "lowered {my} [BMI](name) by [{step}](down)", "[put on weight](up)", "had a [body mass index](name) of [{value}](to)"]
      kind_of: ["people with a [BMI](name) of [{limit}](to)", "[heavier](up) people", "those whose [body mass index](name) is [{limit}](to)"]
    sys_bp:
      type: number
      said: [blood pressure, systolic pressure, BP, systolic]
      range: [90, 200]
      unit: mmHg
      did: ["got {my} [blood pressure](name) to [{value}](to)", "[brought down](down) {my} [BP](name)", "dropped {my} [systolic](name) by [{step}](down)", "had [higher](up) [blood pressure](name)"]
      kind_of: ["people with [blood pressure](name) [{limit}](to)", "those with [low](down) [BP](name)"]
    sex:
      type: category
      said: [gender, sex]
      levels: {f: [female, a woman], m: [male, a man]}
      did: ["{was} [a man](is:=m)", "{was} [male](is:=m)", "identified as [female](is:=f)", "had been born [male](is:=m)", "{was} [not a woman](not:=f)"]
      kind_of: ["[women](is:=f)", "[males](is:=m)", "[ladies](is:=f)"]
    sum_assured:
      type: number
      said: [cover, sum assured, payout, amount of cover]
      range: [25000, 1000000]
      unit: £
      did: ["asked for [{value}](to) of [cover](name)", "took [less](down) [cover](name)", "raised the [payout](name) by [{step}](up)"]
      kind_of: ["people insured for [{limit}](to)"]
    "alcohol (units/wk)":
      type: number
      said: [alcohol, drinking, alcohol intake]
      range: [0, 60]
      unit: units
      did: ["drank [{value}](to) a week", "[drank less](down)", "[stopped drinking](not)", "cut {my} [drinking](name) by [{step}](down)"]
      kind_of: ["[teetotallers](not)", "people drinking [{limit}](to)", "[heavy drinkers](up)"]
    FamHxCancer:
      type: has
      said: [family history, cancer in the family]
      thing: [a family history of cancer]
      did: ["[had no family history](not)", "[had cancer in the family](is)"]
      kind_of: ["people [with a family history](is)"]
    hazardous_hobby:
      type: has
      said: [dangerous hobby, risky sports]
      thing: [a dangerous hobby]
      did: ["[gave up skydiving](not)", "[took up a risky sport](is)", "[had no dangerous hobbies](not)"]
      kind_of: ["people [with risky hobbies](is)"]

- case: [claim, insurance claim]
  person: [claimant, policyholder]
  people: [claimants, policyholders]
  result: [claim decision, settlement]
  good: [paid, paid out, settled, honoured]
  bad: [repudiated, denied, thrown out]
  features:
    PriorClaimCount:
      type: number
      said: [claims, number of claims, past claims, claims history]
      range: [0, 7]
      did: ["had made [{value}](to) [claims](name)", "[had never claimed](not)", "made [another](up) [claim](name)", "had [fewer](down) [claims](name)", "had [no claims](not)"]
      kind_of: ["people with [{limit}](to) [claims](name)", "those who [never claimed](not)"]
    YearsAtRiskAddress:
      type: number
      said: [years at address, time at address, length of residence, time in current home]
      range: [0, 30]
      unit: years
      did: ["had [lived there](name) for [{value}](to)", "[stayed at the address longer](up)", "had [been at {my} address](name) [{step}](up) longer", "[moved in more recently](down)"]
      kind_of: ["people [at their address](name) for [{limit}](to)", "those who have [lived there](name) [{limit}](to)"]
    Occupancy:
      type: category
      said: [housing, housing status, home ownership, living situation]
      levels: {Tenant: [rented, renting, a tenant], Owner-occ: [owned, owned outright, a homeowner], Mortgagor: [mortgaged, on a mortgage], Lodger: [with parents, living with family]}
      did: ["[rented](is:=Tenant)", "[bought a place](is:=Owner-occ)", "[didn't rent](not:=Tenant)", "[moved in with family](is:=Lodger)", "[had a mortgage](is:=Mortgagor)"]
      kind_of: ["[renters](is:=Tenant)", "[non-owners](not:=Owner-occ)", "[tenants](is:=Tenant)"]
    ClaimValue:
      type: number
      said: [claim amount, amount claimed, size of the claim]
      range: [100, 45000]
      unit: £
      did: ["claimed [{value}](to)", "[claimed less](down)", "knocked [{step}](down) off the [claim](name)"]
      kind_of: ["people claiming [{limit}](to)"]
    DaysToNotify:
      type: number
      said: [reporting delay, days to report, time to notify]
      range: [0, 90]
      unit: days
      did: ["reported it after [{value}](to)", "[reported it sooner](down)", "waited [{step}](up) longer"]
      kind_of: ["people who [reported](name) after [{limit}](to)"]
    Excess:
      type: number
      said: [excess, deductible]
      range: [0, 1000]
      unit: £
      did: ["chose an [excess](name) of [{value}](to)", "had [no excess](not)", "[raised](up) the [deductible](name)"]
      kind_of: ["policies with an [excess](name) of [{limit}](to)"]
    Peril:
      type: category
      said: [cause, type of damage]
      levels: {EscapeOfWater: [a leak, water damage], Theft: [theft, burglary], Storm: [storm], Fire: [fire]}
      did: ["claimed for [a leak](is:=EscapeOfWater)", "{was} [burgled](is:=Theft)", "had [a fire](is:=Fire)"]
      kind_of: ["[burglary victims](is:=Theft)", "[storm](is:=Storm) claimants"]
    Receipts:
      type: has
      said: [receipts, proof of purchase]
      thing: [receipts, proof of purchase]
      did: ["[kept the receipts](is)", "[lost the receipts](not)", "[sent no proof of purchase](not)"]
      kind_of: ["claimants [without receipts](not)"]
    AlarmFitted:
      type: has
      said: [alarm, burglar alarm]
      thing: [an alarm]
      did: ["[fitted an alarm](is)", "[didn't have an alarm](not)"]
      kind_of: ["homes [with an alarm](is)"]

- case: [travel policy, quote]
  person: [traveller, customer]
  people: [travellers, customers]
  result: [premium, price, quote]
  features:
    traveller_age:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["turned [{value}](to)", "{was} [older](up)", "{was} [younger](down)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["those [younger than {value}](to)", "people aged [{limit}](to)", "[younger](down) people"]
    n_children:
      type: number
      said: [children, number of children, kids, dependants, number of dependents]
      range: [0, 6]
      did: ["had [{value}](to) [children](name)", "had [fewer](down) [dependants](name)", "[didn't have children](not)", "had [{step}](up) more [kids](name)", "[had kids](is)"]
      kind_of: ["people with [no children](not)", "[parents](is)", "those with [{limit}](to) [dependants](name)"]
    NoPriorClaims:
      type: has
      said: [prior claims, earlier claims]
      thing: [prior claims, an earlier claim]
      did: ["[had no prior claims](not)", "[had claimed before](is)", "[had never made a claim](not)"]
      kind_of: ["people with [no prior claims](not)", "[previous claimants](is)"]
    trip_days:
      type: number
      said: [trip length, length of stay, days away]
      range: [2, 120]
      unit: days
      did: ["went for [{value}](to)", "[came home sooner](down)", "stayed [{step}](up) longer"]
      kind_of: ["people away for [{limit}](to)"]
    trip_cost:
      type: number
      said: [trip cost, holiday price, cost of the trip]
      range: [200, 15000]
      unit: $
      did: ["spent [{value}](to) on the [trip](name)", "[booked a cheaper holiday](down)", "paid [{step}](up) more"]
      kind_of: ["people whose [trip costs](name) [{limit}](to)"]
    dest:
      type: category
      said: [destination, region]
      levels: {EUR: [Europe], NAM: [North America, the States], APAC: [Asia], ROW: [rest of the world]}
      did: ["went to [Europe](is:=EUR)", "[avoided the States](not:=NAM)", "flew to [Asia](is:=APAC)"]
      kind_of: ["people going to [North America](is:=NAM)"]
    winter_sports:
      type: has
      said: [winter sports cover, ski cover]
      thing: [ski cover]
      did: ["[added ski cover](is)", "[dropped the winter sports](not)"]
      kind_of: ["[skiers](is)", "[non-skiers](not)"]
    PreExisting:
      type: has
      said: [medical condition, pre-existing condition]
      thing: [a pre-existing condition]
      did: ["[declared a condition](is)", "[had no medical conditions](not)"]
      kind_of: ["people [with pre-existing conditions](is)"]
    tier:
      type: category
      said: [plan, level of cover]
      levels: {Bronze: [bronze, basic], Silver: [silver], Gold: [gold, the top plan]}
      did: ["upgraded to [gold](is:=Gold)", "took the [basic](is:=Bronze) [plan](name)"]
      kind_of: ["[silver](is:=Silver) customers"]
