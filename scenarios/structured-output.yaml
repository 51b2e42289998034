version: 1
description: After a tool round, the answer must be JSON that fits a schema.
stream: both
tools:
  - name: get_stock
    description: How many units of a part are in stock
    parameters: {type: object, properties: {part: {type: string}}, required: [part]}
steps:
  - user: Look up the stock of part K-17, and then answer in JSON with `part` and `units`.
  - assistant:
      reasoning: The stock changes all day, so I look it up before I write any JSON.
      tool_calls: [{name: get_stock, arguments: {part: K-17}}]
  - tool: {name: get_stock, result: 36 units}
  - next_request:
      preserves: [reasoning, tool_calls]
      params:
        response_format:
          type: json_schema
          json_schema:
            name: stock
            schema:
              type: object
              properties: {part: {type: string}, units: {type: integer}}
              required: [part, units]
              additionalProperties: false
  - assistant:
      reasoning: I have the count, and it goes into the object as a number.
      content: '{"part": "K-17", "units": 36}'
