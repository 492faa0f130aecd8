- case: [valuation, house, property]
  person: [owner, seller]
  people: [houses, homes, properties]
  result: [price, value, valuation]
  features:
    "FloorArea (m2)":
      type: number
      said: [floor area, size, living space, square metres]
      range: [30, 350]
      unit: m²
      did: ["had [{value}](to) of [floor space](name)", "[built an extension](up)", "added [{step}](up)", "{was} [smaller](down)"]
      kind_of: ["homes with a [floor area](name) of [{limit}](to)", "[bigger](up) houses"]
    "Garden (m2)":
      type: number
      said: [garden size, garden, yard]
      range: [0, 1500]
      unit: m²
      did: ["had a [garden](name) of [{value}](to)", "had [no garden](not)", "had a [bigger](up) [yard](name)"]
      kind_of: ["houses [without a garden](not)", "homes with [gardens](name) [{limit}](to)"]
    Beds:
      type: number
      said: [bedrooms, beds, number of bedrooms]
      range: [1, 7]
      did: ["had [{value}](to) [bedrooms](name)", "added [another](up) [bedroom](name)", "lost [{step}](down) [beds](name)"]
      kind_of: ["houses with [{limit}](to) [bedrooms](name)"]
    Baths:
      type: number
      said: [bathrooms, baths]
      range: [1, 4]
      did: ["had [{value}](to) [bathrooms](name)", "put in [an extra](up) [bathroom](name)"]
      kind_of: ["homes with [{limit}](to) [baths](name)"]
    YrBuilt:
      type: number
      said: [year built, build year, construction date]
      range: [1850, 2024]
      did: ["{was} [built](name) in [{value}](to)", "{was} [built later](up)"]
      kind_of: ["houses [built](name) [before {value}](to)", "homes [built](name) [after {value}](to)"]
    km_to_station:
      type: number
      said: [distance to the station, station distance]
      range: [0.1, 15.0]
      unit: km
      did: ["{was} [{value}](to) [from the station](name)", "{was} [closer to the station](down)"]
      kind_of: ["homes [{limit}](to) [from a station](name)"]
    Style:
      type: category
      said: [house type, style]
      levels: {Semidetached: [semi-detached, semi], Endterrace: [end of terrace], Detached: [detached], Bungalow: [bungalow]}
      did: ["{was} [detached](is:=Detached)", "{was} [not a bungalow](not:=Bungalow)"]
      kind_of: ["[bungalows](is:=Bungalow)", "[semis](is:=Semidetached)"]
    EPC:
      type: category
      said: [energy rating, efficiency band]
      levels: {B: [band B], C: [band C], E: [band E], G: [band G]}
      did: ["got up to [band B](is:=B)", "dropped to [band E](is:=E)"]
      kind_of: ["[band C](is:=C) homes"]
    District:
      type: category
      said: [district, neighbourhood, part of town]
      levels: {OldHarb: [Old Harbour], NWHill: [Northwest Hill], Millfld: [Millfield]}
      did: ["{was} in [Old Harbour](is:=OldHarb)", "{was} [outside Millfield](not:=Millfld)"]
      kind_of: ["houses in [Millfield](is:=Millfld)"]
    OffStreetParking:
      type: has
      said: [parking, driveway]
      thing: [off-street parking, a driveway]
      did: ["[put in a driveway](is)", "[had no parking](not)"]
      kind_of: ["homes [with parking](is)"]

- case: [offer, car, listing]
  person: [seller, owner]
  people: [cars, vehicles]
  result: [resale value, trade-in price, offer]
  features:
    odometer:
      type: number
      said: [mileage, odometer reading, miles on the clock]
      range: [1000, 220000]
      unit: miles
      did: ["had done [{value}](to)", "[had driven less](down)", "put [another {step}](up) on the clock"]
      kind_of: ["cars with [{limit}](to) [on the clock](name)", "[low](down) [mileage](name) cars"]
    reg_year:
      type: number
      said: [year, registration year, model year]
      range: [2002, 2025]
      did: ["{was} [registered](name) in [{value}](to)", "{was} [newer](up)"]
      kind_of: ["cars [registered](name) [after {value}](to)"]
    engine_l:
      type: number
      said: [engine size, engine, displacement]
      range: [0.9, 5.0]
      unit: litres
      did: ["had an [engine](name) of [{value}](to)", "had a [bigger](up) [engine](name)"]
      kind_of: ["cars with [engines](name) [{limit}](to)"]
    bhp:
      type: number
      said: [power, horsepower]
      range: [60, 500]
      unit: hp
      did: ["made [{value}](to)", "{was} [more powerful](up)", "had [{step}](down) less"]
      kind_of: ["cars with [power](name) [{limit}](to)"]
    prev_keepers:
      type: number
      said: [previous owners, keepers, number of owners]
      range: [0, 7]
      did: ["had [{value}](to) [previous owners](name)", "had [fewer](down) [keepers](name)"]
      kind_of: ["cars with [{limit}](to) [owners](name)"]
    fuel:
      type: category
      said: [fuel, fuel type]
      levels: {Petrol: [petrol, gasoline], Diesel: [diesel], PHEV: [plug-in hybrid, hybrid], BEV: [electric]}
      did: ["{was} [electric](is:=BEV)", "ran on [petrol](is:=Petrol)", "{was} [not a diesel](not:=Diesel)"]
      kind_of: ["[diesels](is:=Diesel)", "[hybrids](is:=PHEV)"]
    gearbox:
      type: category
      said: [gearbox, transmission]
      levels: {MT: [manual, stick shift], AT: [automatic]}
      did: ["{was} [an automatic](is:=AT)", "had a [manual](is:=MT) [gearbox](name)"]
      kind_of: ["[automatics](is:=AT)"]
    FSH:
      type: has
      said: [service history, service record]
      thing: [a full service history]
      did: ["[kept the service history](is)", "[had no service record](not)"]
      kind_of: ["cars [with a service history](is)"]
    accident_dmg:
      type: has
      said: [accident damage, crash history]
      thing: [accident damage]
      did: ["[had been in a crash](is)", "[had never crashed](not)"]
      kind_of: ["[accident-free](not) cars"]

- case: [forecast, bill, estimate]
  person: [householder, customer]
  people: [households, customers]
  result: [energy use, annual consumption, usage]
  features:
    occupancy_type:
      type: category
      said: [housing, housing status, home ownership, living situation]
      levels: {rent: [rented, renting, a tenant], own: [owned, owned outright, a homeowner], mortgage: [mortgaged, on a mortgage], family: [with parents, living with family]}
      did: ["[rented](is:=rent)", "[bought a place](is:=own)", "[owned {my} home](is:=own)", "[didn't rent](not:=rent)", "[moved in with family](is:=family)"]
      kind_of: ["[renters](is:=rent)", "[non-owners](not:=own)", "people [living with their parents](is:=family)"]
    setting:
      type: category
      said: [area, type of area, location, neighbourhood type]
      levels: {urban: [urban, city], periurban: [suburban, semi rural, the suburbs], rural: [rural, countryside]}
      did: ["[moved to the city](is:=urban)", "lived [in the countryside](is:=rural)", "lived in a [suburban](is:=periurban) [area](name)", "[didn't live in a city](not:=urban)", "bought somewhere [rural](is:=rural)"]
      kind_of: ["[city dwellers](is:=urban)", "people in [rural](is:=rural) [areas](name)", "those [in the suburbs](is:=periurban)"]
    hh_income:
      type: number
      said: [income, salary, take-home pay, earnings, pay]
      range: [12000, 140000]
      unit: £
      did: ["earned [{value}](to)", "[took a pay cut](down)", "brought in [{value}](to)", "had [no income](not)", "[made less money](down)"]
      kind_of: ["those who make [{limit}](to)", "[low earners](down)", "people with [no income](not)"]
    occupants:
      type: number
      said: [occupants, household size, people in the house]
      range: [1, 8]
      did: ["had [{value}](to) [people in the house](name)", "took in [another](up) [occupant](name)", "had a [smaller](down) [household](name)"]
      kind_of: ["homes with [{limit}](to) [occupants](name)"]
    "thermostat °C":
      type: number
      said: [thermostat, heating setting, room temperature]
      range: [15.0, 25.0]
      unit: "°C"
      did: ["set the [thermostat](name) to [{value}](to)", "turned the [heating](name) down by [{step}](down)", "[kept it warmer](up)"]
      kind_of: ["homes [heated](name) to [{limit}](to)"]
    loft_ins_mm:
      type: number
      said: [insulation, loft insulation]
      range: [0, 350]
      unit: mm
      did: ["added [{step}](up) of [insulation](name)", "had [no insulation](not)", "[insulated better](up)"]
      kind_of: ["[uninsulated](not) homes"]
    heat_src:
      type: category
      said: [heating type, heat source]
      levels: {gascombi: [gas boiler, gas], ASHP: [heat pump], storageheat: [storage heaters], oil: [oil]}
      did: ["[installed a heat pump](is:=ASHP)", "[got rid of the gas boiler](not:=gascombi)"]
      kind_of: ["homes on [oil](is:=oil)"]
    solar:
      type: has
      said: [solar panels, solar]
      thing: [solar panels]
      did: ["[put up solar panels](is)", "[had no solar](not)"]
      kind_of: ["homes [with solar](is)"]
    EV:
      type: has
      said: [electric car, car charger]
      thing: [an electric car]
      did: ["[bought an electric car](is)", "[didn't charge a car](not)"]
      kind_of: ["[EV owners](is)"]

- case: [delivery, order, trip]
  person: [courier, driver]
  people: [deliveries, orders]
  result: [delivery time, ETA, wait]
  features:
    rider_exp:
      type: number
      said: [experience, years of experience, work experience, time in the industry]
      range: [0, 10]
      unit: years
      did: ["had [{value}](to) of [experience](name)", "had [{step}](up) more [experience](name)", "{was} [more experienced](up)", "had [no experience](not)"]
      kind_of: ["people with [{limit}](to) of [experience](name)", "[less experienced](down) candidates"]
    dropoff_zone:
      type: category
      said: [area, type of area, location, neighbourhood type]
      levels: {Metro: [urban, city], Outer: [suburban, semi rural, the suburbs], Country: [rural, countryside]}
      did: ["[moved to the city](is:=Metro)", "lived [in the countryside](is:=Country)", "lived in a [suburban](is:=Outer) [area](name)", "[didn't live in a city](not:=Metro)", "bought somewhere [rural](is:=Country)"]
      kind_of: ["[city dwellers](is:=Metro)", "people in [rural](is:=Country) [areas](name)", "those [in the suburbs](is:=Outer)"]
    route_km:
      type: number
      said: [distance, route length]
      range: [0.3, 25.0]
      unit: km
      did: ["travelled [{value}](to)", "[lived closer](down)", "went [{step}](up) further"]
      kind_of: ["orders going [{limit}](to)"]
    prep_min:
      type: number
      said: [preparation time, prep time, kitchen time]
      range: [3, 45]
      unit: minutes
      did: ["took [{value}](to) to [prepare](name)", "[cooked faster](down)", "cut the [prep](name) by [{step}](down)"]
      kind_of: ["orders with [prep time](name) [{limit}](to)"]
    items:
      type: number
      said: [items, order size, number of dishes]
      range: [1, 18]
      did: ["ordered [{value}](to) [items](name)", "[ordered less](down)", "added [{step}](up) [dishes](name)"]
      kind_of: ["orders of [{limit}](to) [items](name)"]
    stacked:
      type: number
      said: [other drops, extra stops]
      range: [0, 4]
      did: ["had [no other drops](not)", "made [{value}](to) [extra stops](name)"]
      kind_of: ["trips with [{limit}](to) [other drops](name)"]
    wx:
      type: category
      said: [weather, conditions]
      levels: {Clear: [clear, dry], Lightrain: [rain, drizzle], Snow: [snow]}
      did: ["ordered [in the rain](is:=Lightrain)", "[avoided the snow](not:=Snow)"]
      kind_of: ["[rainy](is:=Lightrain) deliveries"]
    veh:
      type: category
      said: [vehicle, transport]
      levels: {ebike: [e-bike, bike], moped: [moped, scooter], car: [car]}
      did: ["[rode a moped](is:=moped)", "[drove](is:=car)"]
      kind_of: ["[cyclists](is:=ebike)"]
    peak:
      type: is
      said: [rush hour, peak time]
      state: [in the rush hour]
      did: ["[ordered at peak time](is)", "[ordered off-peak](not)"]
      kind_of: ["[rush hour](is) orders"]
