version: 1
description: The official API refuses a result whose id matches no call.
entries: [official]
stream: false
tools:
  - name: invoice_status
    description: Whether an invoice has been paid
    parameters: {type: object, properties: {number: {type: string}}, required: [number]}
steps:
  - user: Check whether invoice INV-3308 has been paid.
  - assistant:
      reasoning: Payments are in the ledger, and I have the invoice number to look for.
      tool_calls: [{name: invoice_status, arguments: {number: INV-3308}}]
  - tool: {name: invoice_status, result: paid on 3 March}
  - next_request: {tool_call_id: call_unknown, status: 400, error: did not have response messages}
