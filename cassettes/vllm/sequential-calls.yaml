version: 1
metadata:
  hopreplay:
    version: 1
    entry: vllm
    source: live
    direct: true
    provenance:
      model: Qwen/Qwen3-0.6B
      contract: vllm
      endpoint: http://localhost
      vllm_version: 0.35.0
      launch_arguments: unknown
      reasoning_parser: unknown
      tool_parser: unknown
      chat_template_hash: unknown
      image_digest: unknown
      engine: scripted
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: sequential-calls
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}, {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}, {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}], "steps": [{"user": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"assistant": {"reasoning": "Orders are filed by customer id, and so far I have only an email address.", "tool_calls": [{"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}]}}, {"tool": {"name": "find_customer", "result": "customer C-5821"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "She is C-5821. Her latest order should give me a tracking number.", "tool_calls": [{"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}]}}, {"tool": {"name": "latest_order", "result": "order 90417, tracking PT448120"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "Order 90417 shipped as PT448120, so the carrier can say where it is.", "tool_calls": [{"name": "track_parcel", "arguments": "{\"tracking\": \"PT448120\"}"}]}}, {"tool": {"name": "track_parcel", "result": "out for delivery in Porto, due by 18:00"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "That completes the trail from the address to the parcel.", "content": "Order 90417 is out for delivery in Porto and should arrive by 18:00."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
    - {place: '1.2', names: [reasoning], reached: true, better_name: null}
    - {place: '1.3', names: [reasoning], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a8c0f946fa4d7170","object":"chat.completion","created":1798269043,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-9d808dd5623cbf8b","type":"function","function":{"name":"find_customer","arguments":"{\"email\": \"ines@example.com\"}"}}],"reasoning":"\nOrders are filed by customer id, and so far I have only an email address.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":313,"total_tokens":363,"completion_tokens":50,"completion_tokens_details":{"reasoning_tokens":20}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.00013
      ended: 0.420058
      chunks: 923@420
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": null, "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-9d808dd5623cbf8b", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9d808dd5623cbf8b", "content": "customer C-5821"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a60af67ee4d20cf5","object":"chat.completion","created":1798269043,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-8c5b9dc0c5531457","type":"function","function":{"name":"latest_order","arguments":"{\"customer_id\": \"C-5821\"}"}}],"reasoning":"\nShe is C-5821. Her latest order should give me a tracking number.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":384,"total_tokens":438,"completion_tokens":54,"completion_tokens_details":{"reasoning_tokens":21}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.420298
      ended: 0.869486
      chunks: 910@449
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": null, "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-9d808dd5623cbf8b", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9d808dd5623cbf8b", "content": "customer C-5821"}, {"role": "assistant", "content": null, "reasoning": "\nShe is C-5821. Her latest order should give me a tracking number.\n", "tool_calls": [{"id": "chatcmpl-tool-8c5b9dc0c5531457", "type": "function", "function": {"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-8c5b9dc0c5531457", "content": "order 90417, tracking PT448120"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-ad82d090e944dcd6","object":"chat.completion","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-8a868cb03d7b669e","type":"function","function":{"name":"track_parcel","arguments":"{\"tracking\": \"PT448120\"}"}}],"reasoning":"\nOrder 90417 shipped as PT448120, so the carrier can say where it is.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":468,"total_tokens":529,"completion_tokens":61,"completion_tokens_details":{"reasoning_tokens":28}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.869824
      ended: 1.343267
      chunks: 912@473
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": null, "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-9d808dd5623cbf8b", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9d808dd5623cbf8b", "content": "customer C-5821"}, {"role": "assistant", "content": null, "reasoning": "\nShe is C-5821. Her latest order should give me a tracking number.\n", "tool_calls": [{"id": "chatcmpl-tool-8c5b9dc0c5531457", "type": "function", "function": {"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-8c5b9dc0c5531457", "content": "order 90417, tracking PT448120"}, {"role": "assistant", "content": null, "reasoning": "\nOrder 90417 shipped as PT448120, so the carrier can say where it is.\n", "tool_calls": [{"id": "chatcmpl-tool-8a868cb03d7b669e", "type": "function", "function": {"name": "track_parcel", "arguments": "{\"tracking\": \"PT448120\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-8a868cb03d7b669e", "content": "out for delivery in Porto, due by 18:00"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-aa0ff2dcec89ecbc","object":"chat.completion","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nOrder 90417 is out for delivery in Porto and should arrive by 18:00.","refusal":null,"audio":null,"function_call":null,"reasoning":"\nThat completes the trail from the address to the parcel.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":558,"total_tokens":601,"completion_tokens":43,"completion_tokens_details":{"reasoning_tokens":13}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 1.343522
      ended: 1.519103
      chunks: 813@175
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": null, "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-9d808dd5623cbf8b", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9d808dd5623cbf8b", "content": "customer C-5821"}, {"role": "assistant", "content": null, "reasoning": "\nShe is C-5821. Her latest order should give me a tracking number.\n", "tool_calls": [{"id": "chatcmpl-tool-8c5b9dc0c5531457", "type": "function", "function": {"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-8c5b9dc0c5531457", "content": "order 90417, tracking PT448120"}, {"role": "assistant", "content": null, "reasoning": "\nOrder 90417 shipped as PT448120, so the carrier can say where it is.\n", "tool_calls": [{"id": "chatcmpl-tool-8a868cb03d7b669e", "type": "function", "function": {"name": "track_parcel", "arguments": "{\"tracking\": \"PT448120\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-8a868cb03d7b669e", "content": "out for delivery in Porto, due by 18:00"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-b14c6af8bbdffbdd","object":"chat.completion","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":558,"total_tokens":559,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,7647,79,31678,1002,476,10079,1799,476,504,7742,4492,338,12698,288,354,4106,2014,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,10349,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,10349,3222,17859,109,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,25887,79,2559,1002,476,10079,1799,476,49,7742,506,768,2765,1686,28,351,624,9524,1230,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,31678,79,311,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,31678,79,311,3222,17859,109,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,16922,79,1095,5906,1002,476,10079,1799,476,9576,253,35598,314,1209,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,33454,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,33454,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,11933,260,7742,281,266,48,7434,30,824,28,820,874,6008,1686,28,284,4320,624,35598,30,2,198,1,520,9531,198,49152,198,6882,11503,359,16221,411,7742,4492,28,284,588,1869,339,457,805,354,4106,2014,30,198,49153,1116,49154,198,39428,1245,1799,476,7647,79,31678,1002,476,24370,1799,9583,10349,1799,476,884,48,7434,30,824,18,17859,198,49155,2,198,1,4093,198,49156,198,31678,340,29,37,40,34,33,198,49157,2,198,1,520,9531,198,49152,198,8113,314,340,29,37,40,34,33,30,3488,6008,1686,868,1928,549,253,9524,1230,30,198,49153,1116,49154,198,39428,1245,1799,476,25887,79,2559,1002,476,24370,1799,9583,31678,79,311,1799,476,51,29,37,40,34,33,18,17859,198,49155,2,198,1,4093,198,49156,198,2559,216,41,32,36,33,39,28,9524,26731,36,36,40,33,34,32,198,49157,2,198,1,520,9531,198,49152,198,22977,216,41,32,36,33,39,21975,347,26731,36,36,40,33,34,32,28,588,260,14830,416,1643,837,357,314,30,198,49153,1116,49154,198,39428,1245,1799,476,16922,79,1095,5906,1002,476,24370,1799,9583,33454,1799,476,9848,36,36,40,33,34,32,18,17859,198,49155,2,198,1,4093,198,49156,198,447,327,7037,281,5403,95,28,1568,411,216,33,40,42,32,32,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 3169@37
- request:
    method: POST
    uri: http://127.0.0.1:8035/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 7647, 79, 31678, 1002, 476, 10079, 1799, 476, 504, 7742, 4492, 338, 12698, 288, 354, 4106, 2014, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 10349, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 10349, 3222, 17859, 109, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 25887, 79, 2559, 1002, 476, 10079, 1799, 476, 49, 7742, 506, 768, 2765, 1686, 28, 351, 624, 9524, 1230, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 31678, 79, 311, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 31678, 79, 311, 3222, 17859, 109, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 16922, 79, 1095, 5906, 1002, 476, 10079, 1799, 476, 9576, 253, 35598, 314, 1209, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 33454, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 33454, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 11933, 260, 7742, 281, 266, 48, 7434, 30, 824, 28, 820, 874, 6008, 1686, 28, 284, 4320, 624, 35598, 30, 2, 198, 1, 520, 9531, 198, 49152, 198, 6882, 11503, 359, 16221, 411, 7742, 4492, 28, 284, 588, 1869, 339, 457, 805, 354, 4106, 2014, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 7647, 79, 31678, 1002, 476, 24370, 1799, 9583, 10349, 1799, 476, 884, 48, 7434, 30, 824, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 31678, 340, 29, 37, 40, 34, 33, 198, 49157, 2, 198, 1, 520, 9531, 198, 49152, 198, 8113, 314, 340, 29, 37, 40, 34, 33, 30, 3488, 6008, 1686, 868, 1928, 549, 253, 9524, 1230, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 25887, 79, 2559, 1002, 476, 24370, 1799, 9583, 31678, 79, 311, 1799, 476, 51, 29, 37, 40, 34, 33, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 2559, 216, 41, 32, 36, 33, 39, 28, 9524, 26731, 36, 36, 40, 33, 34, 32, 198, 49157, 2, 198, 1, 520, 9531, 198, 49152, 198, 22977, 216, 41, 32, 36, 33, 39, 21975, 347, 26731, 36, 36, 40, 33, 34, 32, 28, 588, 260, 14830, 416, 1643, 837, 357, 314, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 16922, 79, 1095, 5906, 1002, 476, 24370, 1799, 9583, 33454, 1799, 476, 9848, 36, 36, 40, 33, 34, 32, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 447, 327, 7037, 281, 5403, 95, 28, 1568, 411, 216, 33, 40, 42, 32, 32, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"find_customer\", \"description\": \"The customer id that belongs to an email address\", \"parameters\": {\"type\": \"object\", \"properties\": {\"email\": {\"type\": \"string\"}}, \"required\": [\"email\"]}}}\n{\"type\": \"function\", \"function\": {\"name\": \"latest_order\", \"description\": \"A customer's most recent order, with its tracking number\", \"parameters\": {\"type\": \"object\", \"properties\": {\"customer_id\": {\"type\": \"string\"}}, \"required\": [\"customer_id\"]}}}\n{\"type\": \"function\", \"function\": {\"name\": \"track_parcel\", \"description\": \"Where a parcel is now\", \"parameters\": {\"type\": \"object\", \"properties\": {\"tracking\": {\"type\": \"string\"}}, \"required\": [\"tracking\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nFind the customer ines@example.com, get her latest order, and track its parcel.<|im_end|>\n<|im_start|>assistant\n<think>\nOrders are filed by customer id, and so far I have only an email address.\n</think>\n\n<tool_call>\n{\"name\": \"find_customer\", \"arguments\": {\"email\": \"ines@example.com\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\ncustomer C-5821\n</tool_response><|im_end|>\n<|im_start|>assistant\n<think>\nShe is C-5821. Her latest order should give me a tracking number.\n</think>\n\n<tool_call>\n{\"name\": \"latest_order\", \"arguments\": {\"customer_id\": \"C-5821\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\norder 90417, tracking PT448120\n</tool_response><|im_end|>\n<|im_start|>assistant\n<think>\nOrder 90417 shipped as PT448120, so the carrier can say where it is.\n</think>\n\n<tool_call>\n{\"name\": \"track_parcel\", \"arguments\": {\"tracking\": \"PT448120\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nout for delivery in Porto, due by 18:00\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 2312@3
