version: 1
description: Two questions in one session, each answered with the app's own tool.
tools:
  - name: find_order
    description: Where an order is
    parameters: {type: object, properties: {number: {type: string}}, required: [number]}
steps:
  - user: Where is order 1042?
  - assistant:
      reasoning: Only the order system knows that, so I will look it up.
      tool_calls: [{name: find_order, arguments: {number: "1042"}}]
  - tool: {name: find_order, result: shipped}
  - assistant: {reasoning: One word settles it., content: Order 1042 has shipped.}
  - user: And 1043?
  - assistant:
      reasoning: The same question, about the next order.
      tool_calls: [{name: find_order, arguments: {number: "1043"}}]
  - tool: {name: find_order, result: being packed}
  - assistant: {reasoning: This one has not left yet., content: Order 1043 is being packed.}
