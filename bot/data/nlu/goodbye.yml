version: "3.1"
nlu:
- intent: goodbye
  examples: |
    - bye
    - goodbye
    - bye bye
    - see you
    - see you later
    - cya
    - good night
    - have a nice day
    - take care
    - that's all for now
    - i'm done
    - no more questions
    - nothing else, bye
    - thanks, bye
    - i have to go
    - gotta run
    - talk later
    - end chat
    - quit
    - exit
    - goodby
    - byee
    - i go now, good bye
    - That will be all for today. Farewell.
    - signing off
