version: 1
description: The official API refuses a tool call that comes back without its reasoning.
entries: [official]
stream: false
tools:
  - name: flight_status
    description: Live status of a flight
    parameters: {type: object, properties: {flight: {type: string}}, required: [flight]}
steps:
  - user: Check whether flight BR 87 is on time right now.
  - assistant:
      reasoning: Delays are announced at short notice, so only the live status can tell.
      tool_calls: [{name: flight_status, arguments: {flight: BR 87}}]
  - tool: {name: flight_status, result: delayed by 25 minutes}
  - next_request: {without: [reasoning], status: 400, error: must be passed back}
