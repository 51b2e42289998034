# The demanding turns, each a scenario. `for` says whether it tries apps or a server's parsers, and
# whether `run` can judge it too, so that `parsers --save` writes it.
# `plain-call` comes first, since parsers that fail it are not the ones for the model's template.
plain-call:
  for: [apps, parsers, run]
  description: Reasoning and one call with one text argument.
  tools: &orders
    - name: get_order
      description: Look up an order
      parameters: {type: object, properties: {id: {type: string}}, required: [id]}
  steps:
    - user: Where is my parcel?
    - assistant:
        reasoning: I must look it up.
        tool_calls: [{name: get_order, arguments: {id: A7}}]
    - tool: {name: get_order, result: left the depot}

awkward-reasoning:
  for: [apps, parsers, run]
  description: Chinese, emoji, quotes, backslashes and white space at the edges, in every text.
  tools: *orders
  steps:
    - user: 我的包裹在哪裡？
    - assistant:
        reasoning: " \n先查訂單 📦: \"B\\9\" isn't in C:\\new.\n\n\tSo ask. \n"
        tool_calls: [{name: get_order, arguments: {id: "臺南 📦 \"B\\9\""}}]
    - tool: {name: get_order, result: 已出貨}

quoting-reasoning:
  for: [apps]
  description: Reasoning that quotes a page, with markup, braces, CRLF, an address and text that Unicode normalises.
  tools: *orders
  steps:
    - user: What does the label say?
    - assistant:
        reasoning: "It says <b>Cafe\u0301 &amp; {co}</b>\uff0c\r\n\n\nat  100% & 2 < 3. Ask desk@example.com.\n"
        tool_calls: [{name: get_order, arguments: {id: B2}}]
    - tool: {name: get_order, result: relabelled}

long-reasoning:
  for: [apps]
  description: Reasoning of over 64 KB, in numbered lines that are cheap in tokens.
  repeat_reasoning: 950
  tools: *orders
  steps:
    - user: Think hard, and find my parcel.
    - assistant:
        reasoning: "Consideration {number}: the available information is insufficient by itself.\n"
        tool_calls: [{name: get_order, arguments: {id: C3}}]
    - tool: {name: get_order, result: at the border}

empty-reasoning:
  for: [apps, parsers, run]
  description: A call with no thought before it.
  tools: *orders
  steps:
    - user: Quickly, where is my parcel?
    - assistant:
        reasoning: ""
        tool_calls: [{name: get_order, arguments: {id: D4}}]
    - tool: {name: get_order, result: on the van}

text-beside-call:
  for: [apps, parsers, run]
  description: The model speaks and calls in one turn.
  tools: *orders
  steps:
    - user: Has my parcel left?
    - assistant:
        reasoning: I should say what I do.
        content: One moment, please.
        tool_calls: [{name: get_order, arguments: {id: E5}}]
    - tool: {name: get_order, result: being packed}

parallel-calls:
  for: [apps, parsers, run]
  description: Two calls in one turn.
  tools: *orders
  steps:
    - user: Where are my two parcels?
    - assistant:
        reasoning: Both at once.
        tool_calls:
          - {name: get_order, arguments: {id: F6}}
          - {name: get_order, arguments: {id: G8}}
    - tool: {name: get_order, result: in Keelung}
    - tool: {name: get_order, result: in Hualien}

later-turns:
  for: [apps, parsers, run]
  description: A call after a tool result, an answer, and a call in a later user turn.
  tools: *orders
  steps:
    - user: Did my parcel arrive?
    - assistant:
        reasoning: I need its state.
        tool_calls: [{name: get_order, arguments: {id: H1}}]
    - tool: {name: get_order, result: replaced by another}
    - assistant:
        reasoning: So try the other.
        tool_calls: [{name: get_order, arguments: {id: H2}}]
    - tool: {name: get_order, result: signed for}
    - assistant:
        reasoning: That settles it.
        content: Yes, it came today.
    - user: And the one before?
    - assistant:
        reasoning: One more lookup.
        tool_calls: [{name: get_order, arguments: {id: J9}}]
    - tool: {name: get_order, result: sent back}

no-arguments:
  for: [parsers, run]
  description: A call to a tool that takes nothing.
  tools: [{name: list_orders, description: List the open orders}]
  steps:
    - user: What have I ordered?
    - assistant:
        reasoning: The list will tell.
        tool_calls: [{name: list_orders, arguments: {}}]
    - tool: {name: list_orders, result: one kettle}

typed-arguments:
  for: [parsers, run]
  description: Numbers and booleans.
  tools:
    - name: find_orders
      description: Search the orders
      parameters:
        type: object
        properties: {limit: {type: integer}, balance: {type: number}, paid: {type: boolean}}
  steps:
    - user: Which orders are unpaid?
    - assistant:
        reasoning: A search will do.
        tool_calls: [{name: find_orders, arguments: {limit: 12, balance: -2.5, paid: false}}]
    - tool: {name: find_orders, result: three found}

nested-arguments:
  for: [parsers, run]
  description: An array, a nested object and a free-form one.
  tools:
    - name: get_quote
      description: Price a delivery
      parameters:
        type: object
        properties:
          items: {type: array, items: {type: string}}
          to:
            type: object
            properties: {geo: {type: object, properties: {zone: {type: integer}}}}
          extras: {type: object}
  steps:
    - user: What would delivery cost?
    - assistant:
        reasoning: I need a quote.
        tool_calls:
          - name: get_quote
            arguments: {items: [tea, cup], to: {geo: {zone: 4}}, extras: {name: gift, tags: []}}
    - tool: {name: get_quote, result: nine dollars}

any-of-arguments:
  for: [parsers, run]
  description: Optional arguments, as Pydantic declares them.
  tools: &optional
    - name: list_events
      description: List an order's events
      parameters:
        type: object
        properties:
          since: {anyOf: [{type: string}, {type: "null"}]}
          most: {anyOf: [{type: integer}, {type: "null"}]}
  steps:
    - user: What happened this week?
    - assistant:
        reasoning: The events will show.
        tool_calls: [{name: list_events, arguments: {since: Monday, most: 5}}]
    - tool: {name: list_events, result: two scans}

null-argument:
  for: [parsers, run]
  description: An optional argument that is null.
  tools: *optional
  steps:
    - user: What has happened so far?
    - assistant:
        reasoning: No limit is needed.
        tool_calls: [{name: list_events, arguments: {since: May, most: null}}]
    - tool: {name: list_events, result: six scans}

lookalike-strings:
  for: [parsers, run]
  description: Texts that look like a null, a number, a boolean and an array.
  tools:
    - name: find_customer
      description: Search the customers
      parameters:
        type: object
        properties:
          {surname: {type: string}, zip: {type: string}, word: {type: string}, tag: {type: string}}
  steps:
    - user: Find that customer.
    - assistant:
        reasoning: These are all texts.
        tool_calls:
          - {name: find_customer, arguments: {surname: "null", zip: "700", word: "true", tag: "[1]"}}
    - tool: {name: find_customer, result: one match}

code-argument:
  for: [parsers, run]
  description: Code with quotes, backslashes, braces and angle brackets.
  tools: &code
    - name: find_code
      description: Search the source for a text
      parameters: {type: object, properties: {text: {type: string}}, required: [text]}
  steps:
    - user: Where is that check?
    - assistant:
        reasoning: I will search for it.
        tool_calls: [{name: find_code, arguments: {text: "if (a < b && c) {\n\tput(\"<b>\\n</b>\");\n}"}}]
    - tool: {name: find_code, result: in the renderer}

indented-argument:
  for: [parsers, run]
  description: An argument that begins with indentation.
  tools: *code
  steps:
    - user: Where does it return?
    - assistant:
        reasoning: The spaces matter.
        tool_calls: [{name: find_code, arguments: {text: "    x = 1\n    return x"}}]
    - tool: {name: find_code, result: in the counter}

marker-in-argument:
  for: [parsers]
  description: Markers of common call formats inside an argument. A format's own only warn.
  tools: *code
  steps:
    - user: Where do we write </parameter> or </tool_call>?
    - assistant:
        reasoning: I will search for both.
        tool_calls: [{name: find_code, arguments: {text: a </parameter> b </tool_call> c}}]
    - tool: {name: find_code, result: in the tests}

json-answer:
  for: [parsers, run]
  description: An answer that is JSON, and no call.
  tools: *orders
  steps:
    - user: Describe a kettle as JSON.
    - assistant:
        reasoning: No tool is needed.
        content: '{"name": "kettle", "sizes": [1, 2]}'

cut-call:
  for: [parsers]
  description: The token limit cuts a call within its argument.
  params: {max_tokens: 60}
  tools: *code
  steps:
    - user: Find the long list.
    - assistant:
        reasoning: Search.
        tool_calls:
          - name: find_code
            arguments:
              text: >-
                a b c d e f g h i j k l m n o p q r s t u v w x y z
                z y x w v u t s r q p o n m l k j i h g f e d c b a
                a b c d e f g h i j k l m n o p q r s t u v w x y z
    - tool: {name: find_code, result: in the alphabet}
