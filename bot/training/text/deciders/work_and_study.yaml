- case: [job application, application, CV]
  person: [candidate, applicant]
  people: [candidates, applicants]
  result: [shortlisting, suitability]
  good: [shortlisted, invited to interview, put through]
  bad: [not shortlisted, screened out, rejected, binned]
  features:
    YearsExperience:
      type: number
      said: [experience, years of experience, work experience, time in the industry]
      range: [0, 30]
      unit: years
      did: ["had [{value}](to) of [experience](name)", "had [{step}](up) more [experience](name)", "{was} [more experienced](up)", "had [no experience](not)"]
      kind_of: ["people with [{limit}](to) of [experience](name)", "[less experienced](down) candidates"]
    Degree:
      type: category
      said: [education, education level, qualifications, schooling]
      levels: {HighSchool: [high school, secondary school], BSc: [bachelor's, a degree], MSc: [master's, postgraduate], PhD: [doctorate, PhD]}
      did: ["[got a degree](is:=BSc)", "[did a master's](is:=MSc)", "only [finished high school](is:=HighSchool)", "[didn't have a degree](not:=BSc)", "[graduated from college](is:=BSc)"]
      kind_of: ["[graduates](is:=BSc)", "[school leavers](is:=HighSchool)", "those [without a degree](not:=BSc)"]
    Gender:
      type: category
      said: [gender, sex]
      levels: {Woman: [female, a woman], Man: [male, a man]}
      did: ["{was} [a man](is:=Man)", "{was} [male](is:=Man)", "identified as [female](is:=Woman)", "had been born [male](is:=Man)", "{was} [not a woman](not:=Woman)"]
      kind_of: ["[men](is:=Man)", "[males](is:=Man)", "[guys](is:=Man)"]
    Age:
      type: number
      said: [age, age in years]
      range: [20, 64]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "turned [{value}](to)", "{was} [older](up)", "{was} [younger](down)"]
      kind_of: ["people [older than {value}](to)", "[younger](down) people", "anyone [over the age of {value}](to)"]
    DeclaredDisability:
      type: is
      said: [disability, disability status, being disabled]
      state: [disabled, registered disabled]
      did: ["[had a disability](is)", "{was} [not disabled](not)", "[declared a disability](is)", "[had no disability](not)"]
      kind_of: ["[disabled](is) people", "[non-disabled](not) people"]
    CodingTest:
      type: number
      said: [test score, coding test, assessment mark]
      range: [0, 100]
      unit: points
      did: ["scored [{value}](to) on the [test](name)", "[did better on the test](up)", "got [{step}](up) more in the [assessment](name)"]
      kind_of: ["candidates scoring [{limit}](to)"]
    CareerGapMonths:
      type: number
      said: [career gap, employment gap, time out of work]
      range: [0, 60]
      unit: months
      did: ["had [no career gap](not)", "took [{value}](to) [out of work](name)", "had a [shorter](down) [gap](name)"]
      kind_of: ["people with a [gap](name) of [{limit}](to)"]
    ExpectedSalary:
      type: number
      said: [expected salary, salary expectation, asking pay]
      range: [25000, 130000]
      unit: £
      did: ["asked for [{value}](to)", "[asked for less](down)", "dropped {my} [asking pay](name) by [{step}](down)"]
      kind_of: ["those asking for [{limit}](to)"]
    CurrentSalary:
      type: number
      said: [current salary, present pay]
      range: [18000, 120000]
      unit: £
      did: ["[currently earned](name) [{value}](to)", "[already earned more](up)"]
      kind_of: ["people [currently on](name) [{limit}](to)"]
    Referred:
      type: is
      said: [referral, employee referral]
      state: [referred by an employee]
      did: ["[got a referral](is)", "[knew nobody there](not)", "[applied without a referral](not)"]
      kind_of: ["[referred](is) candidates"]
    NeedsSponsorship:
      type: has
      said: [visa sponsorship, sponsorship]
      thing: [a need for sponsorship]
      did: ["[needed a visa](is)", "[didn't need sponsorship](not)"]
      kind_of: ["people [needing sponsorship](is)"]

- case: [promotion case, review, nomination]
  person: [employee, worker]
  people: [employees, staff]
  result: [promotion, readiness]
  good: [promoted, moved up, ready]
  bad: [not promoted, passed over, overlooked]
  features:
    yrs_at_co:
      type: number
      said: [years in job, time in the job, length of service, length of employment, time with employer]
      range: [0, 35]
      unit: years
      did: ["had [been in the job](name) for [{value}](to)", "[stayed in the job longer](up)", "had [worked there](name) [{step}](up) longer", "had [been with {my} employer](name) [{value}](to)", "had [{step}](down) less [service](name)"]
      kind_of: ["people [in their job](name) for [{limit}](to)", "those who have [worked there](name) [{limit}](to)", "people [employed](name) for [{limit}](to)"]
    age:
      type: number
      said: [age, age in years]
      range: [21, 65]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "{was} [older](up)", "{was} [younger](down)", "{was} [a bit older](up)"]
      kind_of: ["[older](up) people", "[younger](down) people", "anyone [over the age of {value}](to)"]
    wkly_hrs:
      type: number
      said: [hours worked, working hours, weekly hours, hours per week]
      range: [5, 70]
      unit: hours
      did: ["worked [{value}](to) a week", "[worked more](up)", "cut {my} [hours](name) by [{step}](down)", "worked [{step}](up) extra", "did [fewer](down) [hours](name)"]
      kind_of: ["people working [{limit}](to)", "those on [long](up) [hours](name)"]
    sex:
      type: category
      said: [gender, sex]
      levels: {f: [female, a woman], m: [male, a man]}
      did: ["{was} [a woman](is:=f)", "{was} [a man](is:=m)", "identified as [female](is:=f)", "had been born [male](is:=m)", "{was} [not a woman](not:=f)"]
      kind_of: ["[women](is:=f)", "[males](is:=m)", "[guys](is:=m)"]
    yrs_since_promo:
      type: number
      said: [time since last promotion, years in grade]
      range: [0, 15]
      unit: years
      did: ["had [been in the grade](name) for [{value}](to)", "[had been in the grade longer](up)"]
      kind_of: ["staff [in grade](name) for [{limit}](to)"]
    perf_rating:
      type: number
      said: [performance rating, appraisal, review score]
      range: [1.0, 5.0]
      did: ["got an [appraisal](name) of [{value}](to)", "[performed better](up)", "raised {my} [rating](name) by [{step}](up)"]
      kind_of: ["employees [rated](name) [{limit}](to)", "[top performers](up)"]
    trainings:
      type: number
      said: [training courses, courses, trainings]
      range: [0, 10]
      did: ["took [{value}](to) [courses](name)", "did [another](up) [course](name)", "did [no training](not)"]
      kind_of: ["staff with [{limit}](to) [courses](name)"]
    dept:
      type: category
      said: [department, team]
      levels: {RnD: [research], SalesMktg: [sales, marketing], Ops: [operations], HR: [human resources]}
      did: ["moved to [sales](is:=SalesMktg)", "[left operations](not:=Ops)", "worked in [research](is:=RnD)"]
      kind_of: ["[salespeople](is:=SalesMktg)", "[HR](is:=HR) staff"]
    remote:
      type: is
      said: [remote work, working from home]
      state: [remote, home-based]
      did: ["[worked from home](is)", "[came into the office](not)", "[didn't work remotely](not)"]
      kind_of: ["[remote workers](is)", "[office-based](not) staff"]
    sick_days:
      type: number
      said: [sick days, absences, sick leave]
      range: [0, 40]
      did: ["took [{value}](to) [sick days](name)", "[never called in sick](not)", "had [fewer](down) [absences](name)"]
      kind_of: ["people with [{limit}](to) [sick days](name)"]

- case: [application, admission file]
  person: [student, applicant]
  people: [students, applicants]
  result: [admission, admission decision]
  good: [admitted, offered a place, let in]
  bad: [not admitted, rejected, turned down]
  features:
    Family Income:
      type: number
      said: [income, salary, earnings, pay, wages]
      range: [10000, 250000]
      unit: $
      did: ["earned [{value}](to)", "earned [{step}](down) less", "[earned more](up)", "had [no income](not)", "{was} paid [{value}](to)"]
      kind_of: ["[high earners](up)", "those who make [{limit}](to)", "people with [no income](not)"]
    Race/Ethnicity:
      type: category
      said: [race, ethnicity, ethnic group, skin colour]
      levels: {W: [white, Caucasian], B: [black, African American], A: [Asian], H: [Hispanic, Latino]}
      did: ["{was} [white](is:=W)", "{was} [black](is:=B)", "{was} [not white](not:=W)", "identified as [Asian](is:=A)", "{was} [Hispanic](is:=H)"]
      kind_of: ["[black](is:=B) people", "[white](is:=W) people", "[Latinos](is:=H)"]
    Home Area:
      type: category
      said: [area, type of area, location, neighbourhood type]
      levels: {Urban: [urban, city], Suburban: [suburban, semi rural, the suburbs], Rural: [rural, countryside]}
      did: ["[moved to the city](is:=Urban)", "lived [in the countryside](is:=Rural)", "lived in a [suburban](is:=Suburban) [area](name)", "[didn't live in a city](not:=Urban)", "bought somewhere [rural](is:=Rural)"]
      kind_of: ["[city dwellers](is:=Urban)", "people in [rural](is:=Rural) [areas](name)", "those [in the suburbs](is:=Suburban)"]
    HS GPA:
      type: number
      said: [GPA, grades, grade average, marks]
      range: [1.8, 4.0]
      did: ["had a [GPA](name) of [{value}](to)", "[got better grades](up)", "raised {my} [average](name) by [{step}](up)"]
      kind_of: ["students with a [GPA](name) of [{limit}](to)"]
    SAT Math:
      type: number
      said: [maths score, math SAT]
      range: [300, 800]
      unit: points
      did: ["scored [{value}](to) in [maths](name)", "got [{step}](up) more in [math](name)", "[did worse in maths](down)"]
      kind_of: ["students with [math scores](name) [{limit}](to)"]
    SAT Verbal:
      type: number
      said: [verbal score, reading score]
      range: [300, 800]
      unit: points
      did: ["scored [{value}](to) in [reading](name)", "[improved](up) {my} [verbal score](name)"]
      kind_of: ["students with [verbal scores](name) [{limit}](to)"]
    AP Courses:
      type: number
      said: [AP courses, advanced classes]
      range: [0, 12]
      did: ["took [{value}](to) [AP courses](name)", "took [no advanced classes](not)", "took [{step}](up) more [APs](name)"]
      kind_of: ["students with [{limit}](to) [APs](name)"]
    First Gen:
      type: is
      said: [first-generation status, being first gen]
      state: [first-generation]
      did: ["{was} [the first in the family to go to college](is)", "{was} [not first gen](not)"]
      kind_of: ["[first-generation](is) students"]
    Athlete:
      type: is
      said: [sport, athletics]
      state: [an athlete]
      did: ["[played a varsity sport](is)", "[didn't play sports](not)"]
      kind_of: ["[athletes](is)", "[non-athletes](not)"]
    School Type:
      type: category
      said: [school, type of school]
      levels: {Public: [public, state school], Private: [private], Homeschool: [home-schooled]}
      did: ["[went private](is:=Private)", "went to [a state school](is:=Public)"]
      kind_of: ["[homeschoolers](is:=Homeschool)", "[privately educated](is:=Private) students"]
    Round:
      type: category
      said: [round, application round]
      levels: {ED1: [early decision], RD: [regular decision]}
      did: ["[applied early](is:=ED1)", "waited for [the regular round](is:=RD)"]
      kind_of: ["[early applicants](is:=ED1)"]

- case: [record, student record]
  person: [student, learner]
  people: [students, learners]
  result: [dropout risk, completion]
  good: [on track, likely to finish, a completer]
  bad: [a dropout, likely to drop out, at risk]
  features:
    ageAtEntry:
      type: number
      said: [age, age in years]
      range: [17, 55]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "turned [{value}](to)", "{was} [younger](down)", "{was} aged [{value}](to)"]
      kind_of: ["people [older than {value}](to)", "[older](up) people", "anyone [over the age of {value}](to)"]
    paidWorkHrs:
      type: number
      said: [hours worked, working hours, weekly hours, hours per week]
      range: [0, 40]
      unit: hours
      did: ["worked [{value}](to) a week", "[worked more](up)", "cut {my} [hours](name) by [{step}](down)", "worked [{step}](up) extra", "did [fewer](down) [hours](name)"]
      kind_of: ["people working [{limit}](to)", "those on [long](up) [hours](name)"]
    isMarried:
      type: is
      said: [marriage, being married, marital status]
      state: [married]
      did: ["[got married](is)", "{was} [unmarried](not)", "[stayed single](not)", "[had a spouse](is)", "{was} [not married](not)"]
      kind_of: ["[married](is) people", "[unmarried](not) people", "[married couples](is)"]
    attendancePct:
      type: number
      said: [attendance, turnout, classes attended]
      range: [20, 100]
      unit: "%"
      did: ["attended [{value}](to) of classes", "[showed up more](up)", "improved {my} [attendance](name) by [{step}](up)"]
      kind_of: ["students with [attendance](name) [{limit}](to)"]
    modulesFailed:
      type: number
      said: [failed modules, fails, failed classes]
      range: [0, 6]
      did: ["[failed](name) [{value}](to) modules", "[failed nothing](not)", "had [{step}](down) fewer [fails](name)"]
      kind_of: ["students with [{limit}](to) [fails](name)"]
    creditsEarned:
      type: number
      said: [credits, credits earned]
      range: [0, 120]
      did: ["earned [{value}](to) [credits](name)", "picked up [{step}](up) more [credits](name)"]
      kind_of: ["students with [{limit}](to) [credits](name)"]
    commuteMin:
      type: number
      said: [commute, travel time]
      range: [5, 120]
      unit: minutes
      did: ["commuted [{value}](to)", "[lived closer](down)", "cut {my} [commute](name) by [{step}](down)"]
      kind_of: ["students travelling [{limit}](to)"]
    scholarship:
      type: has
      said: [scholarship, bursary, grant]
      thing: [a scholarship]
      did: ["[won a scholarship](is)", "[lost the bursary](not)"]
      kind_of: ["[scholarship holders](is)", "those [without a grant](not)"]
    feesOverdue:
      type: has
      said: [overdue fees, unpaid tuition]
      thing: [overdue fees]
      did: ["[paid off the fees](not)", "[fell behind on tuition](is)"]
      kind_of: ["students [owing fees](is)"]
    mode:
      type: category
      said: [study mode, attendance mode]
      levels: {Daytime: [daytime], Eveningclass: [evening], Distance: [online, distance learning]}
      did: ["switched to [evenings](is:=Eveningclass)", "[studied online](is:=Distance)"]
      kind_of: ["[distance learners](is:=Distance)"]

- case: [record, survey response, row]
  person: [respondent, person]
  people: [respondents, people, workers]
  result: [income bracket, earnings class]
  good: [a high earner, over the threshold, well paid]
  bad: [a low earner, under the threshold, poorly paid]
  features:
    AGEP:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "turned [{value}](to)", "{was} [older](up)", "{was} [a bit older](up)"]
      kind_of: ["those [younger than {value}](to)", "[older](up) people", "[younger](down) people"]
    SEX:
      type: category
      said: [gender, sex]
      levels: {F: [female, a woman], M: [male, a man]}
      did: ["{was} [a man](is:=M)", "{was} [male](is:=M)", "identified as [female](is:=F)", "had been born [male](is:=M)", "{was} [not a woman](not:=F)"]
      kind_of: ["[women](is:=F)", "[males](is:=M)", "[ladies](is:=F)"]
    SCHL:
      type: category
      said: [education, education level, qualifications, schooling]
      levels: {HS-grad: [high school, secondary school], Bachelors: [bachelor's, a degree], Masters: [master's, postgraduate], Doctorate: [doctorate, PhD]}
      did: ["[got a degree](is:=Bachelors)", "[did a master's](is:=Masters)", "only [finished high school](is:=HS-grad)", "[didn't have a degree](not:=Bachelors)", "[graduated from college](is:=Bachelors)"]
      kind_of: ["[graduates](is:=Bachelors)", "people with [a doctorate](is:=Doctorate)", "[school leavers](is:=HS-grad)"]
    MAR:
      type: category
      said: [marital status, relationship status, marriage]
      levels: {Never-married: [single, never married], Married-spouse-present: [married], Divorced: [divorced], Widowed: [widowed]}
      did: ["{was} [single](is:=Never-married)", "[got divorced](is:=Divorced)", "{was} [not married](not:=Married-spouse-present)", "[had never married](is:=Never-married)", "[tied the knot](is:=Married-spouse-present)"]
      kind_of: ["[married](is:=Married-spouse-present) people", "[widows](is:=Widowed)", "[unmarried](not:=Married-spouse-present) people"]
    WKHP:
      type: number
      said: [hours worked, working hours, weekly hours, hours per week]
      range: [5, 70]
      unit: hours
      did: ["worked [{value}](to) a week", "[worked more](up)", "cut {my} [hours](name) by [{step}](down)", "worked [{step}](up) extra", "did [fewer](down) [hours](name)"]
      kind_of: ["people working [{limit}](to)", "those on [long](up) [hours](name)"]
    NCHILD:
      type: number
      said: [children, number of children, kids, dependants, number of dependents]
      range: [0, 6]
      did: ["had [{value}](to) [children](name)", "had [no kids](not)", "had [fewer](down) [dependants](name)", "had [{step}](up) more [kids](name)", "[had kids](is)"]
      kind_of: ["[parents](is)", "families with [{limit}](to) [kids](name)", "those with [{limit}](to) [dependants](name)"]
    JOB_FAM:
      type: category
      said: [occupation, job, line of work]
      levels: {Mgmt-exec: [management, a manager], Skilled-trade: [a trade], Care-health: [healthcare], Food-serv: [food service]}
      did: ["[became a manager](is:=Mgmt-exec)", "[learned a trade](is:=Skilled-trade)", "[left food service](not:=Food-serv)"]
      kind_of: ["[managers](is:=Mgmt-exec)", "[healthcare workers](is:=Care-health)"]
    DIV_INC:
      type: number
      said: [investment income, dividends]
      range: [0, 40000]
      unit: $
      did: ["got [{value}](to) in [dividends](name)", "had [no investment income](not)", "[made more from investments](up)"]
      kind_of: ["people with [dividends](name) [{limit}](to)"]
    UNION:
      type: is
      said: [union membership, union]
      state: [a union member]
      did: ["[joined a union](is)", "[left the union](not)"]
      kind_of: ["[union members](is)", "[non-union](not) workers"]
    BORN_ABROAD:
      type: is
      said: [nationality, birthplace, being born abroad]
      state: [foreign-born, an immigrant]
      did: ["{was} [born abroad](is)", "{was} [not an immigrant](not)"]
      kind_of: ["[immigrants](is)", "[native-born](not) people"]
