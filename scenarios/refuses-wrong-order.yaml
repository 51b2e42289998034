version: 1
description: The official API refuses a result that stands before its call.
entries: [official]
stream: false
tools:
  - name: room_status
    description: Whether a meeting room is free at the moment
    parameters: {type: object, properties: {room: {type: string}}, required: [room]}
steps:
  - user: Check whether the meeting room Aurora is free now.
  - assistant:
      reasoning: Someone may have just booked it, so I should ask the calendar.
      tool_calls: [{name: room_status, arguments: {room: Aurora}}]
  - tool: {name: room_status, result: free for the next hour}
  - next_request:
      order: results_first
      status: 400
      error: must be a response to a preceding message
