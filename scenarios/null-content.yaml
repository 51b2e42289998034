version: 1
description: A call goes back with null content, as many SDKs store it, and keeps its reasoning.
stream: false
history: frozen
tools:
  - name: exchange_rate
    description: Today's rate between two currencies
    parameters:
      type: object
      properties: {base: {type: string}, quote: {type: string}}
      required: [base, quote]
steps:
  - user: At today's rate, how many yen do I get for 200 euros?
  - assistant:
      reasoning: Any rate that I remember is stale, so I will fetch today's.
      content: null
      tool_calls: [{name: exchange_rate, arguments: {base: EUR, quote: JPY}}]
  - tool: {name: exchange_rate, result: 1 EUR = 171.5 JPY}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: 200 times 171.5 is 34,300.
      content: You get 34,300 yen.
