version: 1
extends: deepseek
rules:
  - check: empty_calls
    message: the list is empty
    beside: [tool_calls]
    causes: [the app always sends the key, a gateway adds it]
    grade: C
    date: 2026-12
    source: made up
wordings:
  - match: this turn was sent twice
    beside: [messages]
    check: duplicate_id
    kind: duplicated
    meaning: a turn is in the history twice
    field: id
    status: 422
    causes: [a retry added it again, two workers stored it]
    source: made up
