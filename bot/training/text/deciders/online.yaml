- case: [transaction, payment, purchase]
  person: [cardholder, customer]
  people: [cardholders, customers]
  result: [fraud check, fraud risk]
  good: [legitimate, genuine, let through]
  bad: [fraudulent, flagged, blocked, suspicious]
  features:
    txn_amt:
      type: number
      said: [amount, payment size, transaction value]
      range: [1.0, 5000.0]
      unit: $
      did: ["spent [{value}](to)", "[paid less](down)", "spent [{step}](up) more"]
      kind_of: ["people spending [{limit}](to)"]
    avg_amt_30d:
      type: number
      said: [usual spend, average spend]
      range: [5.0, 600.0]
      unit: $
      did: ["[usually spent](name) [{value}](to)", "[normally spent more](up)"]
      kind_of: ["customers whose [usual spend](name) is [{limit}](to)"]
    dist_home_km:
      type: number
      said: [distance from home, distance]
      range: [0, 9000]
      unit: km
      did: ["{was} [{value}](to) [from home](name)", "[shopped closer to home](down)"]
      kind_of: ["people [{limit}](to) [from home](name)"]
    txn_last_hr:
      type: number
      said: [recent payments, payments in the last hour, velocity]
      range: [0, 15]
      did: ["had made [{value}](to) [recent payments](name)", "made [fewer](down) [payments that hour](name)"]
      kind_of: ["cards with [{limit}](to) [recent payments](name)"]
    pin_fails:
      type: number
      said: [wrong PINs, failed PIN attempts]
      range: [0, 3]
      did: ["entered [{value}](to) [wrong PINs](name)", "[never got the PIN wrong](not)"]
      kind_of: ["people with [{limit}](to) [failed attempts](name)"]
    mcc:
      type: category
      said: [merchant type, kind of shop]
      levels: {M5411: [groceries, supermarket], M5732: [electronics], M7995: [betting], M4511: [airline, flights]}
      did: ["bought [groceries](is:=M5411)", "[didn't buy electronics](not:=M5732)", "booked [a flight](is:=M4511)"]
      kind_of: ["people buying [electronics](is:=M5732)"]
    entry:
      type: category
      said: [payment method, entry mode]
      levels: {chipandpin: [chip and PIN], contactless: [contactless, tap], ecom: [online]}
      did: ["[tapped](is:=contactless)", "paid [online](is:=ecom)", "used [chip and PIN](is:=chipandpin)"]
      kind_of: ["[online shoppers](is:=ecom)"]
    isForeign:
      type: is
      said: [being abroad, foreign payment]
      state: [abroad, overseas]
      did: ["[paid from abroad](is)", "[hadn't left the country](not)"]
      kind_of: ["people [paying overseas](is)"]
    newDevice:
      type: has
      said: [new device, unfamiliar phone]
      thing: [a new device]
      did: ["[used a new phone](is)", "[didn't use a new device](not)"]
      kind_of: ["people [on new devices](is)"]
    usedVPN:
      type: has
      said: [VPN, proxy]
      thing: [a VPN]
      did: ["[turned off the VPN](not)", "[used a proxy](is)"]
      kind_of: ["[VPN users](is)"]

- case: [account, subscription]
  person: [subscriber, customer]
  people: [subscribers, customers]
  result: [churn, churn risk]
  good: [retained, staying, loyal]
  bad: [churned, leaving, likely to cancel, a churner]
  features:
    CustAge:
      type: number
      said: [age, age in years]
      range: [18, 80]
      unit: years
      did: ["{was} [{step}](up) older", "{was} [{step}](down) younger", "turned [{value}](to)", "{was} [older](up)", "{was} [a bit older](up)"]
      kind_of: ["those [younger than {value}](to)", "[younger](down) people", "anyone [over the age of {value}](to)"]
    KeepsLandline:
      type: has
      said: [landline, home phone, phone line]
      thing: [a landline, a home phone]
      did: ["[got a landline](is)", "[had no home phone](not)", "[gave up the landline](not)"]
      kind_of: ["people [with a landline](is)", "those [without a phone line](not)"]
    DirectDebitFailures:
      type: number
      said: [late payments, missed payments, number of late payments, delinquencies, missed instalments]
      range: [0, 9]
      did: ["had [no late payments](not)", "[never missed a payment](not)", "had [fewer](down) [delinquencies](name)", "had [{step}](up) more [late payments](name)", "[always paid on time](not)"]
      kind_of: ["people with [{limit}](to) [late payments](name)", "those who [never paid late](not)", "[late payers](is)"]
    MonthsSubscribed:
      type: number
      said: [tenure, time as a customer, months subscribed]
      range: [1, 96]
      unit: months
      did: ["had [been a customer](name) for [{value}](to)", "[had joined earlier](up)", "stayed [another {step}](up)"]
      kind_of: ["people [subscribed](name) for [{limit}](to)"]
    MonthlyBill:
      type: number
      said: [monthly bill, bill, price]
      range: [15.0, 140.0]
      unit: €
      did: ["paid [{value}](to) a month", "[paid less](down)", "got [{step}](down) off the [bill](name)"]
      kind_of: ["customers paying [{limit}](to)"]
    LifetimeSpend:
      type: number
      said: [total spend, lifetime spend]
      range: [20, 9000]
      unit: €
      did: ["had [spent in total](name) [{value}](to)", "[had spent more overall](up)"]
      kind_of: ["customers with a [total spend](name) of [{limit}](to)"]
    SupportCalls:
      type: number
      said: [support calls, complaints, calls to the helpline]
      range: [0, 12]
      did: ["made [{value}](to) [support calls](name)", "[never complained](not)", "[called less often](down)"]
      kind_of: ["people with [{limit}](to) [complaints](name)"]
    Deal:
      type: category
      said: [contract, plan]
      levels: {Rolling30: [rolling, monthly], Fixed12: [annual, yearly], Fixed24: [two-year]}
      did: ["went [annual](is:=Fixed12)", "signed a [two-year](is:=Fixed24) [contract](name)", "[came off the rolling plan](not:=Rolling30)"]
      kind_of: ["people on [rolling](is:=Rolling30) [contracts](name)"]
    Line:
      type: category
      said: [connection, broadband type]
      levels: {FTTP: [fibre, full fibre], ADSL: [copper], Mobile5G: ["5G"]}
      did: ["upgraded to [fibre](is:=FTTP)", "stayed on [copper](is:=ADSL)"]
      kind_of: ["[fibre](is:=FTTP) customers"]
    TVBundle:
      type: has
      said: [TV package, TV bundle]
      thing: [the TV package]
      did: ["[added TV](is)", "[dropped the TV package](not)"]
      kind_of: ["customers [without TV](not)"]

- case: [post, comment, upload]
  person: [user, poster, author]
  people: [users, posters]
  result: [moderation decision, moderation]
  good: [kept up, allowed, published]
  bad: [removed, taken down, deleted, hidden]
  features:
    toxicity:
      type: number
      said: [toxicity, toxicity score, rudeness]
      range: [0.0, 1.0]
      did: ["had a [toxicity](name) of [{value}](to)", "{was} [less rude](down)", "[toned it down](down)"]
      kind_of: ["posts with [toxicity](name) [{limit}](to)"]
    user_reports:
      type: number
      said: [reports, user reports, complaints]
      range: [0, 60]
      did: ["got [{value}](to) [reports](name)", "[hadn't been reported](not)", "got [{step}](down) fewer [complaints](name)"]
      kind_of: ["posts with [{limit}](to) [reports](name)"]
    n_links:
      type: number
      said: [links, number of links, URLs]
      range: [0, 10]
      did: ["posted [{value}](to) [links](name)", "[took the links out](not)", "removed [{step}](down) [links](name)"]
      kind_of: ["posts with [{limit}](to) [links](name)", "those [without links](not)"]
    caps_ratio:
      type: number
      said: [capitals, caps, shouting]
      range: [0, 100]
      unit: "%"
      did: ["used [fewer](down) [capitals](name)", "wrote [{value}](to) in [caps](name)"]
      kind_of: ["posts with [caps](name) [{limit}](to)"]
    acct_age_d:
      type: number
      said: [account age, age of the account]
      range: [0, 4000]
      unit: days
      did: ["had an [older](up) [account](name)", "had [been a member](name) for [{value}](to)"]
      kind_of: ["[accounts](name) [newer than {value}](to)"]
    strikes:
      type: number
      said: [strikes, past violations, warnings]
      range: [0, 5]
      did: ["had [no strikes](not)", "had [{value}](to) [warnings](name)"]
      kind_of: ["users with [{limit}](to) [strikes](name)"]
    followers:
      type: number
      said: [followers, follower count, audience]
      range: [0, 200000]
      did: ["had [{value}](to) [followers](name)", "gained [{step}](up) [followers](name)", "had a [bigger](up) [audience](name)"]
      kind_of: ["users with [{limit}](to) [followers](name)"]
    has_profanity:
      type: has
      said: [swearing, profanity, bad language]
      thing: [swear words]
      did: ["[swore](is)", "[didn't swear](not)", "[cut out the swearing](not)"]
      kind_of: ["posts [with profanity](is)"]
    verified:
      type: is
      said: [verification, verified badge]
      state: [verified]
      did: ["[got verified](is)", "[lost the badge](not)"]
      kind_of: ["[verified](is) users", "[unverified](not) accounts"]
    lang:
      type: category
      said: [language, post language]
      levels: {en: [English], es: [Spanish], ar: [Arabic]}
      did: ["wrote in [English](is:=en)", "[didn't write in Arabic](not:=ar)"]
      kind_of: ["[Spanish speakers](is:=es)"]
