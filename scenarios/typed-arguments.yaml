version: 1
description: Numbers, booleans, lists and objects keep their types, and so does text that looks like them.
stream: both
tools:
  - name: book_table
    description: Reserve a table at a restaurant
    parameters:
      type: object
      properties:
        branch: {type: string, description: "The branch's code, as written"}
        guests: {type: integer}
        deposit: {type: number}
        outdoors: {type: boolean}
        allergies: {type: array, items: {type: string}}
        contact:
          type: object
          properties: {name: {type: string}, phone: {type: string}}
          required: [name, phone]
      required: [branch, guests, deposit, outdoors, allergies, contact]
steps:
  - user: >-
      Book an indoor table for 4 at branch 101, with a deposit of 12.5. We can't eat nuts or
      sesame. I am Mei, on 5550142.
  - assistant:
      reasoning: Every detail of the booking is given, so I can make it in one call.
      tool_calls:
        - name: book_table
          arguments:
            branch: "101"
            guests: 4
            deposit: 12.5
            outdoors: false
            allergies: [nuts, sesame]
            contact: {name: Mei, phone: "5550142"}
  - tool: {name: book_table, result: booked as table 7}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: The booking went through, and the table's number is all that Mei needs.
      content: You have table 7.
