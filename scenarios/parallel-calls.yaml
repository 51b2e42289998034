version: 1
description: Two calls in one message share one reasoning, and each result keeps its own id.
stream: both
tools:
  - name: get_stock
    description: Units of a product on hand in one warehouse
    parameters:
      type: object
      properties: {sku: {type: string}, warehouse: {type: string}}
      required: [sku, warehouse]
steps:
  - user: Check the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?
  - assistant:
      reasoning: Neither lookup depends on the other, so I can ask both warehouses together.
      tool_calls:
        - {name: get_stock, arguments: {sku: KB-204, warehouse: Rotterdam}}
        - {name: get_stock, arguments: {sku: KB-204, warehouse: Gdansk}}
  - tool: {name: get_stock, result: 140 units}
  - tool: {name: get_stock, result: 65 units}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: Rotterdam holds 140 and Gdansk 65, a difference of 75.
      content: Rotterdam has more, with 140 units to Gdansk's 65.
