# An agent that learned by Q-learning to cross four lanes of lorries, and to end on its home square.
name: demo-frog
model: frog.joblib
data: road.csv
agent: true

nouns: {decision: step, model: my policy}
about:
  method: It holds the table of values that Q-learning arrived at in 40,000 practice crossings
  data: The cases are what I saw at each step of 400 crossings
failures:
  hit: a lorry hit me

outcomes:
  forward:
    label: go forward
    participle: went forward
    synonyms: [move forward, advance, hop]
    serves: advance
    how: that leaves one lane fewer to cross
  wait:
    participle: waited
    synonyms: [stop, stay put, stand still, pause]
    serves: stay_safe
    how: that lets the traffic pass
  left:
    label: go left
    participle: went left
    synonyms: [move left, turn left, dodge left]
    how: that puts me on a better square without entering the next lane
  right:
    label: go right
    participle: went right
    synonyms: [move right, turn right, dodge right]
    how: that puts me on a better square without entering the next lane

features:
  next_lane:
    label: gap in the next lane
    synonyms: [next lane, square ahead, traffic ahead]
    unit: steps
    near: true
    says:
      1: a lorry was one step from the square ahead
      2: a lorry was two steps from the square ahead
      3: the square ahead was clear
  own_lane:
    label: gap in this lane
    synonyms: [own lane, this lane]
    unit: steps
    near: true
    says:
      1: a lorry was one step from my square
      2: a lorry was two steps from my square
      3: no lorry was near my square
  left_square: {label: left-hand square, near: true}
  right_square: {label: right-hand square, near: true}
  lanes_left:
    label: lanes to cross
    says:
      0: I was in the last lane
      1: I had one more lane to cross
      2: I had two more lanes to cross
      3: I had three more lanes to cross
      4: I was still on the kerb
  home:
    label: direction of home
    says: {ahead: home was straight ahead, left: home was to my left, right: home was to my right}

goals:
  stay_safe: {text: keep out of the way of lorries, serves: get_home, how: a crossing ends if I am hit, concepts: [traffic]}
  advance: {text: get nearer to the far side, serves: get_home, concepts: [traffic, position]}
  line_up: {text: line up with my home square, serves: get_home, concepts: [position]}
  get_home: {text: reach my home square in one piece, serves: reward, how: that is what I am rewarded for}
  reward: {text: earn as much reward as I can}

contexts:
  road:
    concepts:
      traffic: [next_lane, own_lane, left_square, right_square]
      position: [lanes_left, home]
