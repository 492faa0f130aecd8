- case: [assessment, case, data point]
  person: [defendant, offender]
  people: [defendants, offenders, people]
  result: [reoffending risk, recidivism]
  good: [unlikely to reoffend, low risk, not a reoffender]
  bad: [likely to reoffend, high risk, a reoffender, likely to commit another crime]
  features:
    age:
      type: number
      said: [age, age in years]
      range: [18, 70]
      unit: years
      did: ["{was} [{step}](down) younger", "turned [{value}](to)", "{was} [older](up)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["people aged [{limit}](to)", "[younger](down) people", "anyone [over the age of {value}](to)"]
    race:
      type: category
      said: [race, ethnicity, ethnic group, skin colour]
      levels: {Caucasian: [white, Caucasian], African-American: [black, African American], Asian: [Asian], Hispanic: [Hispanic, Latino]}
      did: ["{was} [white](is:=Caucasian)", "{was} [black](is:=African-American)", "{was} [not white](not:=Caucasian)", "identified as [Asian](is:=Asian)", "{was} [Hispanic](is:=Hispanic)"]
      kind_of: ["[black](is:=African-American) people", "[Latinos](is:=Hispanic)", "[Asians](is:=Asian)"]
    gender:
      type: category
      said: [gender, sex]
      levels: {Female: [female, a woman], Male: [male, a man]}
      did: ["{was} [a woman](is:=Female)", "{was} [male](is:=Male)", "identified as [female](is:=Female)", "had been born [male](is:=Male)", "{was} [not a woman](not:=Female)"]
      kind_of: ["[women](is:=Female)", "[females](is:=Female)", "[males](is:=Male)"]
    n_prev_convictions:
      type: number
      said: [prior convictions, priors, previous offences, criminal record, number of convictions]
      range: [0, 25]
      did: ["had [{value}](to) [priors](name)", "had [no previous convictions](not)", "had [{step}](down) fewer [convictions](name)", "[had never been convicted](not)", "committed [another](up) [offence](name)"]
      kind_of: ["people with [{limit}](to) [priors](name)", "[first-time offenders](not)", "those with [no record](not)"]
    work_status:
      type: category
      said: [employment status, employment, work situation, type of work]
      levels: {ft: [full-time, employed full time], pt: [part-time], self: [self-employed, freelance], none: [unemployed, out of work], ret: [retired]}
      did: ["[went full-time](is:=ft)", "[retired](is:=ret)", "{was} [not self-employed](not:=self)", "[worked part time](is:=pt)", "[went freelance](is:=self)"]
      kind_of: ["[pensioners](is:=ret)", "the [unemployed](is:=none)", "[part-timers](is:=pt)"]
    AgeAtFirstArrest:
      type: number
      said: [age at first arrest, first arrest age]
      range: [11, 50]
      unit: years
      did: ["{was} [first arrested](name) at [{value}](to)", "{was} [first arrested](name) [later](up)"]
      kind_of: ["people [first arrested](name) [before {value}](to)"]
    youth_cautions:
      type: number
      said: [youth cautions, juvenile offences, juvenile record]
      range: [0, 8]
      did: ["had [{value}](to) [youth cautions](name)", "had [no juvenile record](not)"]
      kind_of: ["people with [{limit}](to) [juvenile offences](name)"]
    offence_class:
      type: category
      said: [charge, offence class, type of charge]
      levels: {F: [felony, a serious crime], M: [misdemeanor, a minor offence], V2: [violation]}
      did: ["{was} charged with [a misdemeanor](is:=M)", "[committed a felony](is:=F)", "[hadn't committed a felony](not:=F)"]
      kind_of: ["[felons](is:=F)", "people charged with [misdemeanors](is:=M)"]
    days_in_custody:
      type: number
      said: [time in custody, jail time, days inside]
      range: [0, 700]
      unit: days
      did: ["spent [{value}](to) [in jail](name)", "[served longer](up)", "served [{step}](down) less"]
      kind_of: ["people [held](name) for [{limit}](to)"]
    drug_hist:
      type: has
      said: [drug history, drug use, substance abuse]
      thing: [a drug history]
      did: ["[used drugs](is)", "[had never used drugs](not)", "[got clean](not)"]
      kind_of: ["[drug users](is)", "people with [no drug history](not)"]

- case: [parole hearing, review, case]
  person: [prisoner, inmate]
  people: [prisoners, inmates]
  result: [parole decision, release]
  good: [released, paroled, let out]
  bad: [detained, kept inside, denied parole]
  features:
    InmateAge:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "turned [{value}](to)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["people [older than {value}](to)", "people aged [{limit}](to)", "[younger](down) people"]
    PriorTerms:
      type: number
      said: [prior convictions, priors, previous offences, criminal record, number of convictions]
      range: [0, 25]
      did: ["had [{value}](to) [priors](name)", "had [{step}](down) fewer [convictions](name)", "[had never been convicted](not)", "committed [another](up) [offence](name)", "had [a clean record](not)"]
      kind_of: ["people with [{limit}](to) [priors](name)", "[first-time offenders](not)", "those with [no record](not)"]
    Faith:
      type: category
      said: [religion, faith]
      levels: {None: [no religion, atheist], CHR: [Christian], MUS: [Muslim], JEW: [Jewish], HIN: [Hindu]}
      did: ["{was} [Christian](is:=CHR)", "{was} [not Muslim](not:=MUS)", "converted to [Judaism](is:=JEW)"]
      kind_of: ["[Muslims](is:=MUS)", "[Hindus](is:=HIN)", "[atheists](is:=None)"]
    SentenceMonths:
      type: number
      said: [sentence, sentence length]
      range: [6, 300]
      unit: months
      did: ["{was} [sentenced](name) to [{value}](to)", "got a [shorter](down) [sentence](name)"]
      kind_of: ["prisoners with [sentences](name) of [{limit}](to)"]
    MonthsServed:
      type: number
      said: [time served, months served]
      range: [3, 240]
      unit: months
      did: ["had [served](name) [{value}](to)", "[served](name) [another {step}](up)", "[had served longer](up)"]
      kind_of: ["inmates who have [served](name) [{limit}](to)"]
    Infractions:
      type: number
      said: [infractions, write-ups, disciplinary reports]
      range: [0, 15]
      did: ["had [no write-ups](not)", "got [{value}](to) [infractions](name)", "[behaved better](down)"]
      kind_of: ["inmates with [{limit}](to) [write-ups](name)"]
    CompletedProgramme:
      type: has
      said: [rehab programme, rehabilitation, course completion]
      thing: [a completed rehab programme]
      did: ["[finished the programme](is)", "[dropped out of rehab](not)", "[didn't do the course](not)"]
      kind_of: ["those who [completed rehab](is)"]
    JobOfferOnRelease:
      type: has
      said: [job offer, work lined up]
      thing: [a job offer]
      did: ["[had a job lined up](is)", "[had no job offer](not)"]
      kind_of: ["prisoners [with a job offer](is)"]
    ViolentIndex:
      type: is
      said: [violent offence, violence]
      state: [a violent offender]
      did: ["[had used violence](is)", "{was} [not violent](not)"]
      kind_of: ["[violent offenders](is)", "[non-violent](not) prisoners"]
    SecurityCat:
      type: category
      said: [security category, custody level]
      levels: {CatB: [category B, high security], CatC: [category C], CatD: [category D, open prison]}
      did: ["moved to [an open prison](is:=CatD)", "stayed in [high security](is:=CatB)"]
      kind_of: ["[category C](is:=CatC) prisoners"]

- case: [bail decision, hearing]
  person: [accused, defendant]
  people: [defendants, arrestees]
  result: [flight risk, bail]
  good: [bailed, granted bail, freed]
  bad: [remanded, held, a flight risk]
  features:
    DEF_AGE:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](up) older", "turned [{value}](to)", "{was} [younger](down)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["people [older than {value}](to)", "[older](up) people", "anyone [over the age of {value}](to)"]
    DEF_RACE:
      type: category
      said: [race, ethnicity, ethnic group, skin colour]
      levels: {W: [white, Caucasian], B: [black, African American], A: [Asian], H: [Hispanic, Latino]}
      did: ["{was} [white](is:=W)", "{was} [black](is:=B)", "{was} [not white](not:=W)", "identified as [Asian](is:=A)", "{was} [Hispanic](is:=H)"]
      kind_of: ["[white](is:=W) people", "[non-white](not:=W) people", "[Asians](is:=A)"]
    CONV_CT:
      type: number
      said: [prior convictions, priors, previous offences, criminal record, number of convictions]
      range: [0, 25]
      did: ["had [{value}](to) [priors](name)", "had [{step}](down) fewer [convictions](name)", "[had never been convicted](not)", "committed [another](up) [offence](name)", "had [a clean record](not)"]
      kind_of: ["people with [{limit}](to) [priors](name)", "[first-time offenders](not)", "those with [no record](not)"]
    RES_YRS:
      type: number
      said: [years at address, time at address, length of residence, time in current home]
      range: [0, 30]
      unit: years
      did: ["had [lived there](name) for [{value}](to)", "[stayed at the address longer](up)", "had [been at {my} address](name) [{step}](up) longer", "[moved in more recently](down)"]
      kind_of: ["people [at their address](name) for [{limit}](to)", "those who have [lived there](name) [{limit}](to)"]
    DEPS:
      type: number
      said: [children, number of children, kids, dependants, number of dependents]
      range: [0, 6]
      did: ["had [{value}](to) [children](name)", "had [another](up) [child](name)", "had [fewer](down) [dependants](name)", "had [{step}](up) more [kids](name)", "[had kids](is)"]
      kind_of: ["people with [no children](not)", "[parents](is)", "those with [{limit}](to) [dependants](name)"]
    SURETY:
      type: has
      said: [guarantor, co-signer, backer]
      thing: [a guarantor, a co-signer]
      did: ["[found a guarantor](is)", "[had no guarantor](not)", "[got someone to co-sign](is)", "[applied without a co-signer](not)"]
      kind_of: ["people [with a guarantor](is)", "those [without a co-signer](not)"]
    FTA_CT:
      type: number
      said: [missed court dates, failures to appear, no-shows]
      range: [0, 6]
      did: ["had missed [{value}](to) [court dates](name)", "[never missed court](not)", "had [fewer](down) [no-shows](name)"]
      kind_of: ["people with [{limit}](to) [failures to appear](name)"]
    PENDING:
      type: has
      said: [pending charge, open case]
      thing: [a pending charge]
      did: ["[had no pending charges](not)", "[faced another charge](is)"]
      kind_of: ["defendants [with open cases](is)"]
    ON_PROB:
      type: is
      said: [probation, supervision]
      state: [on probation]
      did: ["[had finished probation](not)", "{was} [on probation](is)", "{was} [not under supervision](not)"]
      kind_of: ["[probationers](is)"]
