version: 1
extends: deepseek
remove: [empty_calls, {check: parameter, field: stream_options}]
name: own
dialect: chat
date: 2026-12
source: a sample
hosts: ["*.example.test/v1"]
models: ^own-
until: 2030-01
self_hosted: true
emits: [reasoning]
reads: [reasoning]
ignores: [summary]
trace: raw
params: {reasoning_effort: high}
earlier_turns: used
as_user: [system]
nothing_owed: ^free_
thinking: true
switches:
  - {field: reasoning_effort, value: none, models: ^own-, thinking: false, earlier_turns: ignored, params: {}}
stand_in: null
error_body: {error: {message: "{message}"}}
rules:
  - check: state_missing
    status: 422
    message: "{field} is missing at {index}"
    match: is missing at
    field: reasoning
    values: [""]
    when: [thinking, tools]
    models: ^own-
    only_with: {reasoning_effort: high}
    silent_with: {lenient: true}
    error_body: {detail: "{message}"}
    grade: A
    date: 2026-12
    source: a sample
