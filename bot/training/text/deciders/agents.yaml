- case: [action, move, choice]
  person: [robot, helper robot]
  people: [robots, runs]
  result: [next action, behaviour]
  outcomes: [vacuum, go to the dock, wait, mop, ask for help]
  features:
    battery_pct:
      type: number
      said: [battery, charge, battery level, power left]
      range: [0, 100]
      unit: "%"
      did: ["had [{value}](to) [battery](name)", "had [more](up) [charge](name)", "[charged up](up)", "lost [{step}](down) of [power](name)"]
      kind_of: ["runs with [battery](name) [{limit}](to)"]
    dirt_level:
      type: number
      said: [dirt, mess, dust]
      range: [0, 10]
      did: ["saw [more](up) [dirt](name)", "found [no dust](not)", "measured a [dirt level](name) of [{value}](to)"]
      kind_of: ["rooms with [dirt](name) [{limit}](to)"]
    bin_fill:
      type: number
      said: [bin level, dustbin, bin]
      range: [0, 100]
      unit: "%"
      did: ["[emptied the bin](not)", "had the [bin](name) at [{value}](to)", "had a [fuller](up) [bin](name)"]
      kind_of: ["runs with the [bin](name) [{limit}](to)"]
    dock_dist:
      type: number
      said: [distance to the dock, dock distance]
      range: [0.0, 25.0]
      unit: m
      did: ["{was} [{value}](to) [from the dock](name)", "{was} [nearer the charger](down)"]
      kind_of: ["runs [{limit}](to) [from the dock](name)"]
    room:
      type: category
      said: [room, place]
      levels: {livingroom: [living room, lounge], kitchen: [kitchen], kidsroom: [the kids' room], hallway: [hall]}
      did: ["{was} in [the kitchen](is:=kitchen)", "[left the lounge](not:=livingroom)", "went into [the hall](is:=hallway)"]
      kind_of: ["runs in [the kitchen](is:=kitchen)"]
    floor:
      type: category
      said: [floor, surface]
      levels: {carpet: [carpet, rug], tile: [tiles], hardwood: [wood]}
      did: ["{was} on [carpet](is:=carpet)", "[got off the rug](not:=carpet)"]
      kind_of: ["[tiled](is:=tile) rooms"]
    person_present:
      type: has
      said: [person nearby, someone in the room]
      thing: [someone nearby]
      did: ["[saw someone](is)", "[saw nobody](not)"]
      kind_of: ["rooms [with people in](is)"]
    spill_seen:
      type: has
      said: [spill, puddle]
      thing: [a spill]
      did: ["[spotted a puddle](is)", "[didn't see a spill](not)"]
      kind_of: ["rooms [with a spill](is)"]
    quiet_hours:
      type: is
      said: [quiet hours, night mode]
      state: [in night mode]
      did: ["[switched to night mode](is)", "[turned off quiet hours](not)"]
      kind_of: ["runs [in quiet hours](is)"]
    stuck:
      type: is
      said: [being stuck, jam]
      state: [stuck, jammed]
      did: ["[got stuck](is)", "[got free](not)"]
      kind_of: ["[stuck](is) robots"]

- case: [manoeuvre, decision, moment]
  person: [car, shuttle]
  people: [vehicles, trips]
  result: [manoeuvre, driving action]
  outcomes: [brake, keep going, change lane, pull over]
  features:
    EgoSpeed:
      type: number
      said: [speed, own speed]
      range: [0, 130]
      unit: km/h
      did: ["drove at [{value}](to)", "[went slower](down)", "went [{step}](up) faster"]
      kind_of: ["cars going [faster than {value}](to)", "vehicles doing [{limit}](to)"]
    SpeedLimit:
      type: number
      said: [speed limit, limit]
      range: [20, 130]
      unit: km/h
      did: ["had a [speed limit](name) of [{value}](to)", "had a [higher](up) [limit](name)"]
      kind_of: ["roads with a [limit](name) of [{limit}](to)"]
    GapAhead:
      type: number
      said: [gap, distance to the car ahead, headway]
      range: [2, 150]
      unit: m
      did: ["left a [gap](name) of [{value}](to)", "[kept further back](up)", "{was} [{step}](down) closer"]
      kind_of: ["moments with a [gap](name) of [{limit}](to)"]
    Visibility:
      type: number
      said: [visibility, sight distance]
      range: [10, 1000]
      unit: m
      did: ["could see [{value}](to)", "[could see further](up)"]
      kind_of: ["trips with [visibility](name) [{limit}](to)"]
    Riders:
      type: number
      said: [passengers, people on board]
      range: [0, 8]
      did: ["carried [{value}](to) [passengers](name)", "had [nobody on board](not)"]
      kind_of: ["trips with [{limit}](to) [passengers](name)"]
    Signal:
      type: category
      said: [traffic light, light, signal]
      levels: {RED: [red], AMB: [amber, yellow], GRN: [green]}
      did: ["saw a [green](is:=GRN) [light](name)", "[didn't have a red](not:=RED)"]
      kind_of: ["stops at [red](is:=RED) [lights](name)"]
    RoadState:
      type: category
      said: [road surface, road]
      levels: {Dry: [dry], Wet: [wet], Blackice: [icy, black ice]}
      did: ["drove on a [dry](is:=Dry) [road](name)", "hit [ice](is:=Blackice)"]
      kind_of: ["trips on [wet](is:=Wet) [roads](name)"]
    PedestrianDetected:
      type: has
      said: [pedestrian, person crossing]
      thing: [a pedestrian ahead]
      did: ["[saw a pedestrian](is)", "[saw no one crossing](not)"]
      kind_of: ["moments [with pedestrians](is)"]
    AdjacentLaneFree:
      type: has
      said: [free lane, next lane]
      thing: [a free lane]
      did: ["[had a clear lane](is)", "[had no room to overtake](not)"]
      kind_of: ["moments [with a free lane](is)"]
    SirenHeard:
      type: has
      said: [siren, emergency vehicle]
      thing: [a siren behind]
      did: ["[heard a siren](is)", "[hadn't heard the ambulance](not)"]
      kind_of: ["trips [with sirens](is)"]

- case: [task, job, step]
  person: [robot, picker]
  people: [robots, pickers]
  result: [task choice, action]
  outcomes: [pick up the item, recharge, hand over, put it back, call a person]
  features:
    SOC:
      type: number
      said: [battery, charge, battery level, power left]
      range: [0, 100]
      unit: "%"
      did: ["had [{value}](to) [battery](name)", "had [more](up) [charge](name)", "[charged up](up)", "lost [{step}](down) of [power](name)"]
      kind_of: ["runs with [battery](name) [{limit}](to)"]
    load_kg:
      type: number
      said: [weight, load, item weight]
      range: [0.1, 30.0]
      unit: kg
      did: ["carried [{value}](to)", "[lifted something lighter](down)", "took [{step}](up) more"]
      kind_of: ["loads [heavier than {value}](to)", "robots carrying [{limit}](to)"]
    shelf_h:
      type: number
      said: [shelf height, height]
      range: [10, 240]
      unit: cm
      did: ["reached up [{value}](to)", "[used a lower shelf](down)"]
      kind_of: ["items on [shelves](name) [{limit}](to)"]
    grip_conf:
      type: number
      said: [grip, grasp quality]
      range: [0.0, 1.0]
      did: ["had a [grip](name) of [{value}](to)", "[got a better grip](up)"]
      kind_of: ["picks with [grip](name) [{limit}](to)"]
    q_len:
      type: number
      said: [queue, jobs waiting, backlog]
      range: [0, 40]
      did: ["had [{value}](to) [jobs waiting](name)", "had [no backlog](not)", "had a [longer](up) [queue](name)"]
      kind_of: ["robots with [{limit}](to) [jobs waiting](name)"]
    retries:
      type: number
      said: [retries, failed attempts]
      range: [0, 5]
      did: ["had made [{value}](to) [failed attempts](name)", "[hadn't failed before](not)"]
      kind_of: ["picks with [{limit}](to) [retries](name)"]
    obj:
      type: category
      said: [object, item type]
      levels: {glassjar: [a jar, glass], cardbox: [a box], softbag: [a bag], mug: [a mug, a cup]}
      did: ["held [a box](is:=cardbox)", "picked [the cup](is:=mug)", "[didn't have the jar](not:=glassjar)"]
      kind_of: ["[boxes](is:=cardbox)", "[bags](is:=softbag)"]
    aisle_blocked:
      type: has
      said: [obstacle, blocked aisle]
      thing: [an obstacle in the way]
      did: ["[met an obstacle](is)", "[had nothing in the way](not)"]
      kind_of: ["robots [with a blocked aisle](is)"]
    rush_order:
      type: is
      said: [urgency, rush order]
      state: [on a rush order]
      did: ["[got an urgent order](is)", "{was} [not in a rush](not)"]
      kind_of: ["[rush orders](is)", "[non-urgent](not) jobs"]

- case: [action, cycle, decision]
  person: [controller, greenhouse robot]
  people: [beds, plants]
  result: [action, next step]
  outcomes: [water, open the vents, turn on the heater, do nothing]
  features:
    "soil moisture %":
      type: number
      said: [soil moisture, dampness, wetness of the soil]
      range: [5, 70]
      unit: "%"
      did: ["measured [moisture](name) of [{value}](to)", "[found drier soil](down)", "had [{step}](up) more [moisture](name)"]
      kind_of: ["beds with [moisture](name) [{limit}](to)"]
    inside temp:
      type: number
      said: [inside temperature, greenhouse temperature]
      range: [2.0, 42.0]
      unit: "°C"
      did: ["read [{value}](to) [inside](name)", "{was} [warmer inside](up)", "cooled by [{step}](down)"]
      kind_of: ["beds [warmer than {value}](to)"]
    outside temp:
      type: number
      said: [outside temperature, outdoor temperature]
      range: [-8.0, 36.0]
      unit: "°C"
      did: ["read [{value}](to) [outside](name)", "found it [colder outside](down)"]
      kind_of: ["days with an [outside temperature](name) of [{limit}](to)"]
    RH:
      type: number
      said: [humidity, air moisture]
      range: [20, 100]
      unit: "%"
      did: ["had [humidity](name) at [{value}](to)", "{was} [less humid](down)"]
      kind_of: ["cycles with [humidity](name) [{limit}](to)"]
    tank L:
      type: number
      said: [water in the tank, tank level]
      range: [0, 500]
      unit: litres
      did: ["had [{value}](to) [in the tank](name)", "[ran out of water](not)", "[topped up the tank](up)"]
      kind_of: ["cycles with the [tank](name) [{limit}](to)"]
    hrs since watered:
      type: number
      said: [time since watering, last watering]
      range: [0, 96]
      unit: hours
      did: ["[last watered](name) [{value}](to) ago", "[had watered more recently](down)"]
      kind_of: ["beds [unwatered](name) for [{limit}](to)"]
    crop:
      type: category
      said: [crop, plant]
      levels: {tomato: [tomatoes], saladleaf: [lettuce, salad], chilli: [chillies, peppers]}
      did: ["grew [lettuce](is:=saladleaf)", "[didn't grow tomatoes](not:=tomato)"]
      kind_of: ["[tomatoes](is:=tomato)", "[pepper plants](is:=chilli)"]
    rain forecast:
      type: has
      said: [rain forecast, expected rain]
      thing: [rain on the way]
      did: ["[expected rain](is)", "[expected no rain](not)"]
      kind_of: ["days [with rain forecast](is)"]
    frost warning:
      type: has
      said: [frost warning, frost alert]
      thing: [a frost warning]
      did: ["[got a frost alert](is)", "[had no frost warning](not)"]
      kind_of: ["nights [with a frost warning](is)"]
