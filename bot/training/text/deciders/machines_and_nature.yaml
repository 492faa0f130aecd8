- case: [reading, inspection, unit]
  person: [machine, pump]
  people: [machines, pumps, units]
  result: [failure risk, condition]
  good: [healthy, OK, fit to run]
  bad: [failing, faulty, about to break down]
  features:
    vib_rms:
      type: number
      said: [vibration, shaking]
      range: [0.2, 18.0]
      unit: mm/s
      did: ["vibrated at [{value}](to)", "[shook less](down)", "had [{step}](up) more [vibration](name)"]
      kind_of: ["pumps with [vibration](name) [{limit}](to)"]
    T_bearing:
      type: number
      said: [bearing temperature, bearing heat]
      range: [25, 120]
      unit: "°C"
      did: ["had a [bearing temperature](name) of [{value}](to)", "[ran cooler](down)", "ran [{step}](up) hotter"]
      kind_of: ["units with [bearings](name) [hotter than {value}](to)"]
    T_ambient:
      type: number
      said: [room temperature, ambient temperature]
      range: [5, 45]
      unit: "°C"
      did: ["had an [ambient temperature](name) of [{value}](to)", "[stood in a cooler room](down)"]
      kind_of: ["units with [ambient](name) [{limit}](to)"]
    RPM:
      type: number
      said: [speed, rotation speed, revs]
      range: [600, 3600]
      unit: rpm
      did: ["ran at [{value}](to)", "[slowed down](down)", "sped up by [{step}](up)"]
      kind_of: ["machines running at [{limit}](to)"]
    "P_out (bar)":
      type: number
      said: [pressure, outlet pressure]
      range: [1.0, 16.0]
      unit: bar
      did: ["held [{value}](to)", "[lost pressure](down)", "raised the [pressure](name) by [{step}](up)"]
      kind_of: ["pumps with [pressure](name) [{limit}](to)"]
    hrs_since_svc:
      type: number
      said: [time since service, running hours]
      range: [0, 9000]
      unit: hours
      did: ["had [run](name) for [{value}](to)", "[had been serviced more recently](down)"]
      kind_of: ["machines with [running hours](name) [{limit}](to)"]
    n_trips:
      type: number
      said: [alarms, trips, past faults]
      range: [0, 14]
      did: ["had [{value}](to) [alarms](name)", "[had never tripped](not)"]
      kind_of: ["units with [{limit}](to) [faults](name)"]
    OIL_LEAK:
      type: has
      said: [oil leak, leak]
      thing: [an oil leak]
      did: ["[leaked oil](is)", "[stopped leaking](not)", "[had the leak fixed](not)"]
      kind_of: ["[leaking](is) pumps"]
    MODEL_CD:
      type: category
      said: [pump type, series]
      levels: {X200: [x200], X350: [x350], KL9: [kl9]}
      did: ["{was} an [X350](is:=X350)", "{was} [not a KL9](not:=KL9)"]
      kind_of: ["[X200](is:=X200) units"]

- case: [specimen, sample, observation]
  person: [bird, finch]
  people: [birds, specimens]
  result: [species, classification]
  outcomes: [ground finch, tree finch, warbler finch]
  features:
    sex:
      type: category
      said: [gender, sex]
      levels: {female: [female, a woman], male: [male, a man]}
      did: ["{was} [a woman](is:=female)", "{was} [a man](is:=male)", "{was} [male](is:=male)", "had been born [male](is:=male)", "{was} [not a woman](not:=female)"]
      kind_of: ["[men](is:=male)", "[females](is:=female)", "[males](is:=male)"]
    beak.len:
      type: number
      said: [beak length, bill length]
      range: [6.0, 18.0]
      unit: mm
      did: ["had a [beak length](name) of [{value}](to)", "had a [longer](up) [beak](name)", "had a [bill](name) [{step}](down) shorter"]
      kind_of: ["birds with [beaks](name) [longer than {value}](to)"]
    beak.depth:
      type: number
      said: [beak depth, bill thickness]
      range: [3.5, 16.0]
      unit: mm
      did: ["had a [beak depth](name) of [{value}](to)", "had a [thicker](up) [bill](name)"]
      kind_of: ["birds with a [beak depth](name) of [{limit}](to)"]
    wing.chord:
      type: number
      said: [wing length, wings]
      range: [52, 88]
      unit: mm
      did: ["had [wings](name) of [{value}](to)", "had [shorter](down) [wings](name)"]
      kind_of: ["birds with [wings](name) [{limit}](to)"]
    mass.g:
      type: number
      said: [weight, body mass]
      range: [7.5, 38.0]
      unit: g
      did: ["weighed [{value}](to)", "{was} [heavier](up)", "weighed [{step}](down) less"]
      kind_of: ["birds weighing [{limit}](to)", "those [lighter than {value}](to)"]
    elev:
      type: number
      said: [altitude, elevation]
      range: [0, 900]
      unit: m
      did: ["lived at [{value}](to)", "[lived higher up](up)"]
      kind_of: ["birds found at [{limit}](to)"]
    plumage:
      type: category
      said: [plumage, colour, feathers]
      levels: {blk: [black], olv: [olive, green], strk: [streaked]}
      did: ["{was} [black](is:=blk)", "{was} [not streaked](not:=strk)"]
      kind_of: ["[olive](is:=olv) birds"]
    diet:
      type: category
      said: [diet, food]
      levels: {seeds: [seeds], insects: [insects, bugs], cactus: [cactus]}
      did: ["ate [insects](is:=insects)", "[didn't eat seeds](not:=seeds)"]
      kind_of: ["[seed eaters](is:=seeds)"]
    ringed:
      type: is
      said: [ring, leg band]
      state: [ringed, banded]
      did: ["[wore a ring](is)", "[had no band](not)"]
      kind_of: ["[unringed](not) birds"]
