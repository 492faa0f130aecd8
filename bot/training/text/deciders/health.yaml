- case: [screening, record, data point]
  person: [patient, person]
  people: [patients, people, individuals]
  result: [diabetes risk, diagnosis]
  good: [unlikely to have diabetes, not diabetic, healthy, in the clear]
  bad: [likely to have diabetes, diabetic, at risk]
  features:
    age:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](up) older", "turned [{value}](to)", "{was} [older](up)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["people aged [{limit}](to)", "[older](up) people", "anyone [over the age of {value}](to)"]
    fasting_glu:
      type: number
      said: [glucose, blood sugar, glucose level, sugar levels]
      range: [65, 240]
      unit: mg/dL
      did: ["got {my} [blood sugar](name) down to [{value}](to)", "[lowered](down) {my} [glucose](name)", "had [glucose](name) [{step}](up) higher", "brought {my} [sugar](name) down by [{step}](down)"]
      kind_of: ["people with [glucose](name) [{limit}](to)", "those with [high](up) [blood sugar](name)"]
    bmi:
      type: number
      said: [BMI, body mass index, body mass]
      range: [16.0, 48.0]
      did: ["got {my} [BMI](name) down to [{value}](to)", "lowered {my} [BMI](name) by [{step}](down)", "[put on weight](up)", "had a [body mass index](name) of [{value}](to)", "{was} [slimmer](down)"]
      kind_of: ["people with a [BMI](name) of [{limit}](to)", "[heavier](up) people", "those whose [body mass index](name) is [{limit}](to)"]
    sbp:
      type: number
      said: [blood pressure, systolic pressure, BP, systolic]
      range: [90, 200]
      unit: mmHg
      did: ["got {my} [blood pressure](name) to [{value}](to)", "[brought down](down) {my} [BP](name)", "dropped {my} [systolic](name) by [{step}](down)", "had [higher](up) [blood pressure](name)"]
      kind_of: ["people with [blood pressure](name) [{limit}](to)", "those with [low](down) [BP](name)"]
    hba1c:
      type: number
      said: [HbA1c, A1c, long-term sugar]
      range: [4.2, 11.5]
      unit: "%"
      did: ["got {my} [A1c](name) down to [{value}](to)", "[reduced](down) {my} [HbA1c](name)", "had an [A1c](name) [{step}](up) higher"]
      kind_of: ["patients with an [A1c](name) of [{limit}](to)"]
    waist_cm:
      type: number
      said: [waist, waist size, waistline]
      range: [60, 140]
      unit: cm
      did: ["lost [{step}](down) off {my} [waist](name)", "had a [waist](name) of [{value}](to)", "had a [smaller](down) [waistline](name)"]
      kind_of: ["people with a [waist](name) of [{limit}](to)"]
    n_births:
      type: number
      said: [births, number of births, deliveries]
      range: [0, 9]
      did: ["had [given birth](name) [{value}](to) times", "[had never given birth](not)", "had [{step}](up) more [births](name)"]
      kind_of: ["women with [{limit}](to) [births](name)", "those with [no deliveries](not)"]
    c_peptide:
      type: number
      said: [C-peptide, peptide level]
      range: [0.3, 5.5]
      unit: ng/mL
      did: ["had a [C-peptide](name) of [{value}](to)", "[raised](up) {my} [peptide level](name)"]
      kind_of: ["patients with [C-peptide](name) [{limit}](to)"]
    FamilialRiskIndex:
      type: number
      said: [familial risk, family risk score, genetic risk]
      range: [0.05, 2.2]
      did: ["had a [family risk score](name) of [{value}](to)", "had a [lower](down) [genetic risk](name)"]
      kind_of: ["people with [familial risk](name) [{limit}](to)"]
    active_min:
      type: number
      said: [exercise, physical activity, active minutes]
      range: [0, 400]
      unit: minutes
      did: ["exercised for [{value}](to) a week", "[exercised more](up)", "[didn't exercise](not)", "walked [{step}](up) more"]
      kind_of: ["people who [exercise](name) [{limit}](to)", "[inactive](not) people"]

- case: [assessment, check-up, case]
  person: [patient, person]
  people: [patients, people]
  result: [heart risk, cardiac risk]
  good: [low risk, fine, safe]
  bad: [high risk, at risk, in danger]
  features:
    AGE:
      type: number
      said: [age, age in years]
      range: [30, 85]
      unit: years
      did: ["{was} [{step}](down) younger", "turned [{value}](to)", "{was} [younger](down)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["people [older than {value}](to)", "people aged [{limit}](to)", "anyone [over the age of {value}](to)"]
    SEX:
      type: category
      said: [gender, sex]
      levels: {"0": [female, a woman], "1": [male, a man]}
      did: ["{was} [a woman](is:=0)", "{was} [male](is:=1)", "identified as [female](is:=0)", "had been born [male](is:=1)", "{was} [not a woman](not:=0)"]
      kind_of: ["[men](is:=1)", "[females](is:=0)", "[ladies](is:=0)"]
    TOTCHOL:
      type: number
      said: [cholesterol, cholesterol level, lipids]
      range: [3.0, 9.0]
      unit: mmol/L
      did: ["got {my} [cholesterol](name) to [{value}](to)", "[lowered](down) {my} [cholesterol](name)", "cut {my} [lipids](name) by [{step}](down)"]
      kind_of: ["people with [cholesterol](name) [{limit}](to)", "those with [high](up) [cholesterol](name)"]
    SYSBP:
      type: number
      said: [blood pressure, systolic pressure, BP, systolic]
      range: [90, 200]
      unit: mmHg
      did: ["got {my} [blood pressure](name) to [{value}](to)", "[brought down](down) {my} [BP](name)", "dropped {my} [systolic](name) by [{step}](down)", "had [higher](up) [blood pressure](name)"]
      kind_of: ["people with [blood pressure](name) [{limit}](to)", "those with [low](down) [BP](name)"]
    CURSMOKE:
      type: is
      said: [smoking, smoking status, tobacco use]
      state: [a smoker]
      did: ["[quit smoking](not)", "[smoked](is)", "[took up smoking](is)", "[had never smoked](not)", "[gave up cigarettes](not)"]
      kind_of: ["[smokers](is)", "[non-smokers](not)", "people who [don't smoke](not)"]
    DM2:
      type: has
      said: [diabetes, being diabetic]
      thing: [diabetes]
      did: ["{was} [diabetic](is)", "[didn't have diabetes](not)", "[developed diabetes](is)"]
      kind_of: ["[diabetics](is)", "[non-diabetic](not) patients"]
    REST_HR:
      type: number
      said: [heart rate, pulse, heartbeat]
      range: [45, 170]
      unit: bpm
      did: ["had a [pulse](name) of [{value}](to)", "had a [slower](down) [heart rate](name)", "had a [pulse](name) [{step}](up) faster"]
      kind_of: ["patients with a [heart rate](name) of [{limit}](to)"]
    DIABP:
      type: number
      said: [diastolic pressure, diastolic, bottom number]
      range: [55, 120]
      unit: mmHg
      did: ["got {my} [diastolic](name) to [{value}](to)", "[lowered](down) the [bottom number](name)", "dropped {my} [diastolic](name) by [{step}](down)"]
      kind_of: ["patients with [diastolic](name) [{limit}](to)"]
    CIGS_DAY:
      type: number
      said: [cigarettes a day, cigarettes, daily cigarettes]
      range: [0, 50]
      did: ["smoked [{value}](to) a day", "[smoked less](down)", "cut down by [{step}](down) [cigarettes](name)"]
      kind_of: ["people on [{limit}](to) [cigarettes](name) a day", "[heavy smokers](up)"]
    ON_STATIN:
      type: is
      said: [statins, statin use, cholesterol tablets]
      state: [on statins]
      did: ["[took statins](is)", "[came off the statins](not)", "[started a statin](is)"]
      kind_of: ["patients [on statins](is)", "those [not taking statins](not)"]
    CP_TYPE:
      type: category
      said: [chest pain, type of pain]
      levels: {TA: [typical angina], ATA: [atypical angina], NAP: [non-anginal], ASY: [asymptomatic, symptom-free]}
      did: ["had [typical angina](is:=TA)", "{was} [symptom-free](is:=ASY)"]
      kind_of: ["[asymptomatic](is:=ASY) patients"]

- case: [discharge, admission, stay]
  person: [patient, inpatient]
  people: [patients, inpatients]
  result: [readmission risk, readmission]
  good: [not readmitted, safe to discharge, kept out of hospital]
  bad: [readmitted, back in hospital, likely to return]
  features:
    PatientAge:
      type: number
      said: [age, age in years]
      range: [18, 98]
      unit: years
      did: ["turned [{value}](to)", "{was} [older](up)", "{was} [younger](down)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["those [younger than {value}](to)", "[older](up) people", "anyone [over the age of {value}](to)"]
    Ethnicity:
      type: category
      said: [race, ethnicity, ethnic group, skin colour]
      levels: {Caucasian: [white, Caucasian], AfricanAmerican: [black, African American], Asian: [Asian], Hispanic: [Hispanic, Latino]}
      did: ["{was} [white](is:=Caucasian)", "{was} [black](is:=AfricanAmerican)", "{was} [not white](not:=Caucasian)", "identified as [Asian](is:=Asian)", "{was} [Hispanic](is:=Hispanic)"]
      kind_of: ["[black](is:=AfricanAmerican) people", "[Latinos](is:=Hispanic)", "[Asians](is:=Asian)"]
    HasDiabetes:
      type: has
      said: [diabetes, being diabetic]
      thing: [diabetes]
      did: ["{was} [diabetic](is)", "[didn't have diabetes](not)", "[developed diabetes](is)"]
      kind_of: ["[diabetics](is)", "[non-diabetic](not) patients"]
    LOS:
      type: number
      said: [length of stay, days in hospital, time on the ward]
      range: [1, 30]
      unit: days
      did: ["stayed [{value}](to)", "[went home earlier](down)", "stayed [{step}](up) longer"]
      kind_of: ["patients who [stayed](name) [{limit}](to)"]
    NumMeds:
      type: number
      said: [medications, number of medicines, pills, prescriptions]
      range: [0, 22]
      did: ["took [{value}](to) [medicines](name)", "came off [{step}](down) [pills](name)", "took [fewer](down) [drugs](name)", "{was} on [no medication](not)"]
      kind_of: ["patients on [{limit}](to) [medications](name)"]
    EDVisitsPastYear:
      type: number
      said: [emergency visits, "A&E visits", ER trips]
      range: [0, 10]
      did: ["had [{value}](to) [emergency visits](name)", "[had never been to A&E](not)", "made [fewer](down) [ER trips](name)"]
      kind_of: ["people with [{limit}](to) [ER visits](name)"]
    eGFR:
      type: number
      said: [kidney function, filtration rate]
      range: [10, 120]
      did: ["had an [eGFR](name) of [{value}](to)", "had [better](up) [kidney function](name)"]
      kind_of: ["patients with [eGFR](name) [{limit}](to)"]
    "Hb (g/dL)":
      type: number
      said: [haemoglobin, hemoglobin, blood count]
      range: [7.0, 17.5]
      unit: g/dL
      did: ["had a [haemoglobin](name) of [{value}](to)", "[raised](up) {my} [blood count](name)", "gained [{step}](up) of [hemoglobin](name)"]
      kind_of: ["patients with [Hb](name) [{limit}](to)"]
    LivesAlone:
      type: is
      said: [living alone, living arrangements]
      state: [living alone]
      did: ["[lived alone](is)", "[didn't live alone](not)", "[moved in with someone](not)"]
      kind_of: ["people [living on their own](is)"]
    FollowUpBooked:
      type: has
      said: [follow-up, follow-up appointment]
      thing: [a follow-up appointment]
      did: ["[booked a follow-up](is)", "[had no follow-up](not)"]
      kind_of: ["patients [without a follow-up](not)"]

- case: [triage, visit, case]
  person: [patient, casualty]
  people: [patients, arrivals]
  result: [triage category, priority]
  outcomes: [immediate, urgent, routine]
  features:
    age_yrs:
      type: number
      said: [age, age in years]
      range: [1, 95]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "turned [{value}](to)", "{was} [older](up)", "{was} [a bit older](up)"]
      kind_of: ["people [older than {value}](to)", "those [younger than {value}](to)", "people aged [{limit}](to)"]
    pulse:
      type: number
      said: [heart rate, pulse, heartbeat]
      range: [45, 170]
      unit: bpm
      did: ["had a [pulse](name) of [{value}](to)", "had a [slower](down) [heart rate](name)", "had a [pulse](name) [{step}](up) faster"]
      kind_of: ["patients with a [heart rate](name) of [{limit}](to)"]
    sys:
      type: number
      said: [blood pressure, systolic pressure, BP, systolic]
      range: [90, 200]
      unit: mmHg
      did: ["got {my} [blood pressure](name) to [{value}](to)", "[brought down](down) {my} [BP](name)", "dropped {my} [systolic](name) by [{step}](down)", "had [higher](up) [blood pressure](name)"]
      kind_of: ["people with [blood pressure](name) [{limit}](to)", "those with [low](down) [BP](name)"]
    temp_c:
      type: number
      said: [temperature, fever, body temperature]
      range: [35.0, 41.0]
      unit: "°C"
      did: ["had a [temperature](name) of [{value}](to)", "[ran hotter](up)", "had a [fever](name) [{step}](down) lower"]
      kind_of: ["patients with a [temperature](name) of [{limit}](to)"]
    SpO2:
      type: number
      said: [oxygen, oxygen saturation, sats]
      range: [78, 100]
      unit: "%"
      did: ["had [sats](name) of [{value}](to)", "had [lower](down) [oxygen](name)", "dropped [{step}](down) in [saturation](name)"]
      kind_of: ["patients with [sats](name) [{limit}](to)"]
    resp_rate:
      type: number
      said: [breathing rate, respiratory rate, breaths per minute]
      range: [8, 40]
      did: ["[breathed faster](up)", "had a [breathing rate](name) of [{value}](to)"]
      kind_of: ["patients with a [respiratory rate](name) of [{limit}](to)"]
    pain_0_10:
      type: number
      said: [pain, pain score, pain level]
      range: [0, 10]
      did: ["rated the [pain](name) [{value}](to)", "[hurt more](up)", "had [no pain](not)"]
      kind_of: ["people with a [pain score](name) of [{limit}](to)"]
    arrival:
      type: category
      said: [arrival mode, way of arriving]
      levels: {Ambulance: [ambulance], Walkin: [walk-in, on foot], GPreferral: [GP referral]}
      did: ["came [by ambulance](is:=Ambulance)", "[walked in](is:=Walkin)", "[didn't come by ambulance](not:=Ambulance)"]
      kind_of: ["[walk-ins](is:=Walkin)", "[GP referrals](is:=GPreferral)"]
    confused:
      type: is
      said: [confusion, mental state]
      state: [confused, disoriented]
      did: ["[seemed confused](is)", "{was} [not confused](not)"]
      kind_of: ["[disoriented](is) patients"]
    bleeding:
      type: has
      said: [bleeding, blood loss]
      thing: [active bleeding]
      did: ["[started bleeding](is)", "[had no bleeding](not)"]
      kind_of: ["patients [who are bleeding](is)"]

- case: [case, record, biopsy]
  person: [patient, person]
  people: [patients, cases]
  result: [survival, prognosis]
  good: [a survivor, alive at five years, likely to survive]
  bad: [a non-survivor, dead within five years, unlikely to survive]
  features:
    age_dx:
      type: number
      said: [age, age in years]
      range: [25, 90]
      unit: years
      did: ["{was} [{step}](down) younger", "turned [{value}](to)", "{was} [older](up)", "{was} [younger](down)", "{was} aged [{value}](to)"]
      kind_of: ["those [younger than {value}](to)", "people aged [{limit}](to)", "[older](up) people"]
    smoker:
      type: is
      said: [smoking, smoking status, tobacco use]
      state: [a smoker]
      did: ["[quit smoking](not)", "[smoked](is)", "[took up smoking](is)", "[had never smoked](not)", "[gave up cigarettes](not)"]
      kind_of: ["[smokers](is)", "[non-smokers](not)", "people who [don't smoke](not)"]
    body.mass:
      type: number
      said: [BMI, body mass index, body mass]
      range: [16.0, 48.0]
      did: ["got {my} [BMI](name) down to [{value}](to)", "[lost weight](down)", "lowered {my} [BMI](name) by [{step}](down)", "[put on weight](up)", "{was} [slimmer](down)"]
      kind_of: ["people with a [BMI](name) of [{limit}](to)", "[heavier](up) people", "those whose [body mass index](name) is [{limit}](to)"]
    tumour.size:
      type: number
      said: [tumour size, size of the lump, tumor diameter]
      range: [2, 90]
      unit: mm
      did: ["had a [tumour](name) of [{value}](to)", "had a [smaller](down) [lump](name)", "had a [tumor](name) [{step}](up) bigger"]
      kind_of: ["patients with [tumours](name) [{limit}](to)"]
    nodes.pos:
      type: number
      said: [positive nodes, lymph nodes, affected nodes]
      range: [0, 24]
      did: ["had [{value}](to) [positive nodes](name)", "had [no affected nodes](not)", "had [{step}](down) fewer [nodes](name)"]
      kind_of: ["patients with [{limit}](to) [nodes](name)", "[node-negative](not) patients"]
    stage:
      type: category
      said: [stage, cancer stage]
      levels: {I: [stage one, early], IIb: [stage two], IIIa: [stage three], IV: [stage four, advanced]}
      did: ["{was} diagnosed at [stage one](is:=I)", "had reached [stage four](is:=IV)"]
      kind_of: ["[stage three](is:=IIIa) patients"]
    chemo:
      type: has
      said: [chemotherapy, chemo]
      thing: [chemotherapy]
      did: ["[had chemo](is)", "[refused chemotherapy](not)", "[skipped chemo](not)"]
      kind_of: ["patients [on chemo](is)", "those [without chemotherapy](not)"]
    wbc:
      type: number
      said: [white cell count, white blood cells, leukocytes]
      range: [2.0, 18.0]
      did: ["had a [white count](name) of [{value}](to)", "had [fewer](down) [white cells](name)"]
      kind_of: ["patients with [WBC](name) [{limit}](to)"]
    albumin:
      type: number
      said: [albumin, serum albumin]
      range: [20, 52]
      unit: g/L
      did: ["had an [albumin](name) of [{value}](to)", "[raised](up) {my} [albumin](name)"]
      kind_of: ["patients with [albumin](name) [{limit}](to)"]
    wait_wks:
      type: number
      said: [wait for treatment, treatment delay, waiting time]
      range: [1, 26]
      unit: weeks
      did: ["waited [{value}](to)", "[started treatment sooner](down)", "waited [{step}](down) less"]
      kind_of: ["people who [waited](name) [{limit}](to)"]

- case: [scan, pregnancy, booking]
  person: [mother, patient]
  people: [mothers, women, patients]
  result: [pregnancy risk, care pathway]
  good: [uncomplicated, low risk, midwife-led]
  bad: [complicated, high risk, referred to a consultant]
  features:
    MaternalAge:
      type: number
      said: [age, age in years]
      range: [16, 48]
      unit: years
      did: ["{was} [{step}](down) younger", "turned [{value}](to)", "{was} [younger](down)", "{was} aged [{value}](to)", "{was} [a bit older](up)"]
      kind_of: ["people aged [{limit}](to)", "[older](up) people", "anyone [over the age of {value}](to)"]
    BookingBMI:
      type: number
      said: [BMI, body mass index, body mass]
      range: [16.0, 48.0]
      did: ["got {my} [BMI](name) down to [{value}](to)", "lowered {my} [BMI](name) by [{step}](down)", "[put on weight](up)", "had a [body mass index](name) of [{value}](to)", "{was} [slimmer](down)"]
      kind_of: ["people with a [BMI](name) of [{limit}](to)", "[heavier](up) people", "those whose [body mass index](name) is [{limit}](to)"]
    OGTT_2h:
      type: number
      said: [glucose, blood sugar, glucose level, sugar levels]
      range: [3.5, 13.0]
      unit: mmol/L
      did: ["got {my} [blood sugar](name) down to [{value}](to)", "[lowered](down) {my} [glucose](name)", "had [glucose](name) [{step}](up) higher", "brought {my} [sugar](name) down by [{step}](down)"]
      kind_of: ["people with [glucose](name) [{limit}](to)", "those with [high](up) [blood sugar](name)"]
    SystolicBP:
      type: number
      said: [blood pressure, systolic pressure, BP, systolic]
      range: [90, 200]
      unit: mmHg
      did: ["got {my} [blood pressure](name) to [{value}](to)", "[brought down](down) {my} [BP](name)", "dropped {my} [systolic](name) by [{step}](down)", "had [higher](up) [blood pressure](name)"]
      kind_of: ["people with [blood pressure](name) [{limit}](to)", "those with [low](down) [BP](name)"]
    SmokesAtBooking:
      type: is
      said: [smoking, smoking status, tobacco use]
      state: [a smoker]
      did: ["[quit smoking](not)", "[smoked](is)", "[didn't smoke](not)", "[took up smoking](is)", "[had never smoked](not)"]
      kind_of: ["[smokers](is)", "[non-smokers](not)", "people who [don't smoke](not)"]
    Gravidity:
      type: number
      said: [pregnancies, number of pregnancies, times pregnant]
      range: [0, 10]
      did: ["had had [{value}](to) [pregnancies](name)", "[had never been pregnant before](not)", "had [{step}](down) fewer [pregnancies](name)", "had [been pregnant](name) [{value}](to) times"]
      kind_of: ["women with [{limit}](to) [pregnancies](name)", "those with [no earlier pregnancies](not)"]
    GestWeeks:
      type: number
      said: [gestation, weeks pregnant]
      range: [8, 41]
      unit: weeks
      did: ["{was} [{value}](to) [along](name)", "{was} [further along](up)"]
      kind_of: ["women at [{limit}](to) of [gestation](name)"]
    PLT:
      type: number
      said: [platelets, platelet count]
      range: [80, 450]
      did: ["had [platelets](name) of [{value}](to)", "had a [lower](down) [platelet count](name)"]
      kind_of: ["patients with [platelets](name) [{limit}](to)"]
    FastingInsulin:
      type: number
      said: [insulin, insulin level]
      range: [2, 60]
      unit: mU/L
      did: ["had [insulin](name) of [{value}](to)", "[lowered](down) {my} [insulin](name)", "raised {my} [insulin level](name) by [{step}](up)"]
      kind_of: ["women with [insulin](name) [{limit}](to)"]
    PrevCSection:
      type: has
      said: [previous caesarean, C-section]
      thing: [a previous caesarean]
      did: ["[had had a C-section](is)", "[had never had a caesarean](not)"]
      kind_of: ["mothers [with a previous caesarean](is)"]
    Twins:
      type: has
      said: [twins, multiple pregnancy]
      thing: [twins]
      did: ["[expected twins](is)", "{was} [not carrying twins](not)"]
      kind_of: ["[mothers of twins](is)"]
