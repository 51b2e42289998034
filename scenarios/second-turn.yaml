version: 1
description: A second user turn makes its own call, behind a finished turn in the history.
stream: both
tools:
  - name: next_train
    description: The next departure between two stations
    parameters:
      type: object
      properties: {origin: {type: string}, destination: {type: string}}
      required: [origin, destination]
steps:
  - user: Look up the next train from Zurich to Milan.
  - assistant:
      reasoning: Departures change by the minute, so this needs the timetable.
      tool_calls: [{name: next_train, arguments: {origin: Zurich, destination: Milan}}]
  - tool: {name: next_train, result: "EC 317 at 11:33, platform 8"}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: A traveller needs the time and the platform first.
      content: The EC 317 leaves at 11:33 from platform 8.
  - user: My plans changed. Look up the next one to Vienna instead.
  - assistant:
      reasoning: Only the destination changed. They still start from Zurich.
      tool_calls: [{name: next_train, arguments: {origin: Zurich, destination: Vienna}}]
  - tool: {name: next_train, result: "RJX 167 at 12:40, platform 5"}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: The platform differs from the Milan train's, which is worth stating.
      content: The RJX 167 to Vienna leaves at 12:40, from platform 5 this time.
