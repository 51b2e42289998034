version: 1
description: Three calls in a row, so the last request must carry three separate reasonings.
stream: both
tools:
  - name: find_customer
    description: The customer id that belongs to an email address
    parameters: {type: object, properties: {email: {type: string}}, required: [email]}
  - name: latest_order
    description: A customer's most recent order, with its tracking number
    parameters: {type: object, properties: {customer_id: {type: string}}, required: [customer_id]}
  - name: track_parcel
    description: Where a parcel is now
    parameters: {type: object, properties: {tracking: {type: string}}, required: [tracking]}
steps:
  - user: Find the customer ines@example.com, get her latest order, and track its parcel.
  - assistant:
      reasoning: Orders are filed by customer id, and so far I have only an email address.
      tool_calls: [{name: find_customer, arguments: {email: ines@example.com}}]
  - tool: {name: find_customer, result: customer C-5821}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: She is C-5821. Her latest order should give me a tracking number.
      tool_calls: [{name: latest_order, arguments: {customer_id: C-5821}}]
  - tool: {name: latest_order, result: "order 90417, tracking PT448120"}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: Order 90417 shipped as PT448120, so the carrier can say where it is.
      tool_calls: [{name: track_parcel, arguments: {tracking: PT448120}}]
  - tool: {name: track_parcel, result: "out for delivery in Porto, due by 18:00"}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: That completes the trail from the address to the parcel.
      content: Order 90417 is out for delivery in Porto and should arrive by 18:00.
