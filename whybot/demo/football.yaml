# The football of the CIU literature. A soft ball is good in the context of play and bad in that of the rules.
name: demo-football
model: football.py:pick
classes: [set_aside, picked]
data: balls.csv

nouns: {decision: ball, model: the kit model}

outcomes:
  picked: {participle: picked, favourable: true, serves: complete_passes, how: it puts a ball in play that throws well}
  set_aside: {participle: set aside, serves: complete_passes, how: it keeps out a ball that throws badly}

features:
  size: {unit: inches, description: the distance around the middle}
  shape: {}
  pressure: {unit: PSI, synonyms: [PSI, inflation]}
  games_used: {change: never}

causes:
  - {from: pressure, to: size, slope: 0.05}

goals:
  complete_passes: {text: complete as many passes as possible, serves: win, concepts: [throwability]}
  win: {text: win the game}
  fair_game: {text: give both teams the same kind of ball}

contexts:
  play:
    synonyms: [game, sporting]
    goal: complete_passes
    output: {model: "football.py:throwability", label: a score out of 100 for throwing}
    concepts:
      throwability: [size, shape, pressure]
  rules:
    label: the rules
    synonyms: [legal, regulations, compliance]
    goal: fair_game
    labels: {pressure: gauge pressure}
    output: {model: "football.py:compliance", label: a score out of 100 for being inflated to the legal 12.5 to 13.5 PSI}
