version: 1
description: After one round, calls are forbidden, and the model must answer with what it has.
stream: both
tools:
  - name: track_parcel
    description: Where a parcel was last scanned
    parameters: {type: object, properties: {code: {type: string}}, required: [code]}
steps:
  - user: Where is my parcel RX-5521?
  - assistant:
      reasoning: The carrier's last scan will say where it is.
      tool_calls: [{name: track_parcel, arguments: {code: RX-5521}}]
  - tool: {name: track_parcel, result: left the depot in Tainan at 06:40}
  - next_request: {preserves: [reasoning, tool_calls], params: {tool_choice: none}}
  - assistant:
      reasoning: I may not call again, and the last scan is enough.
      content: It left the depot in Tainan at 06:40.
