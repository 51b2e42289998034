version: 1
description: A call is required, and then the model is free to answer.
# DeepSeek and some other APIs refuse a forced call while the model thinks.
entries: [vllm]
stream: both
tools:
  - name: get_rate
    description: Today's exchange rate of a currency to the euro
    parameters: {type: object, properties: {currency: {type: string}}, required: [currency]}
steps:
  - user: Roughly how many yen is one euro?
    params: {tool_choice: required}
  - assistant:
      reasoning: I could guess, but a call is required, and it gives today's rate.
      tool_calls: [{name: get_rate, arguments: {currency: JPY}}]
  - tool: {name: get_rate, result: "171.2"}
  - next_request: {preserves: [reasoning, tool_calls], params: {tool_choice: auto}}
  - assistant:
      reasoning: A rough figure was asked for, so I round the rate.
      content: About 171 yen.
