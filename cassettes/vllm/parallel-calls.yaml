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
      name: parallel-calls
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "get_stock", "description": "Units of a product on hand in one warehouse", "parameters": {"type": "object", "properties": {"sku": {"type": "string"}, "warehouse": {"type": "string"}}, "required": ["sku", "warehouse"]}}], "steps": [{"user": "Check the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?"}, {"assistant": {"reasoning": "Neither lookup depends on the other, so I can ask both warehouses together.", "tool_calls": [{"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Rotterdam\"}"}, {"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Gdansk\"}"}]}}, {"tool": {"name": "get_stock", "result": "140 units"}}, {"tool": {"name": "get_stock", "result": "65 units"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "Rotterdam holds 140 and Gdansk 65, a difference of 75.", "content": "Rotterdam has more, with 140 units to Gdansk's 65."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Check the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?"}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "Units of a product on hand in one warehouse", "parameters": {"type": "object", "properties": {"sku": {"type": "string"}, "warehouse": {"type": "string"}}, "required": ["sku", "warehouse"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-89a204465637ae5d","object":"chat.completion","created":1798269037,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-b49986efae7b74f9","type":"function","function":{"name":"get_stock","arguments":"{\"sku\": \"KB-204\", \"warehouse\": \"Rotterdam\"}"}},{"id":"chatcmpl-tool-8d86d8fdc21ee3f0","type":"function","function":{"name":"get_stock","arguments":"{\"sku\": \"KB-204\", \"warehouse\": \"Gdansk\"}"}}],"reasoning":"\nNeither lookup depends on the other, so I can ask both warehouses together.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":209,"total_tokens":303,"completion_tokens":94,"completion_tokens_details":{"reasoning_tokens":17}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000134
      ended: 0.939988
      chunks: 1092@940
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Check the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?"}, {"role": "assistant", "content": null, "reasoning": "\nNeither lookup depends on the other, so I can ask both warehouses together.\n", "tool_calls": [{"id": "chatcmpl-tool-b49986efae7b74f9", "type": "function", "function": {"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Rotterdam\"}"}}, {"id": "chatcmpl-tool-8d86d8fdc21ee3f0", "type": "function", "function": {"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Gdansk\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b49986efae7b74f9", "content": "140 units"}, {"role": "tool", "tool_call_id": "chatcmpl-tool-8d86d8fdc21ee3f0", "content": "65 units"}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "Units of a product on hand in one warehouse", "parameters": {"type": "object", "properties": {"sku": {"type": "string"}, "warehouse": {"type": "string"}}, "required": ["sku", "warehouse"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-ac92908e3110527e","object":"chat.completion","created":1798269038,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nRotterdam has more, with 140 units to Gdansk's 65.","refusal":null,"audio":null,"function_call":null,"reasoning":"\nRotterdam holds 140 and Gdansk 65, a difference of 75.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":329,"total_tokens":380,"completion_tokens":51,"completion_tokens_details":{"reasoning_tokens":25}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.940283
      ended: 1.169677
      chunks: 793@229
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Check the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?"}, {"role": "assistant", "content": null, "reasoning": "\nNeither lookup depends on the other, so I can ask both warehouses together.\n", "tool_calls": [{"id": "chatcmpl-tool-b49986efae7b74f9", "type": "function", "function": {"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Rotterdam\"}"}}, {"id": "chatcmpl-tool-8d86d8fdc21ee3f0", "type": "function", "function": {"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Gdansk\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b49986efae7b74f9", "content": "140 units"}, {"role": "tool", "tool_call_id": "chatcmpl-tool-8d86d8fdc21ee3f0", "content": "65 units"}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "Units of a product on hand in one warehouse", "parameters": {"type": "object", "properties": {"sku": {"type": "string"}, "warehouse": {"type": "string"}}, "required": ["sku", "warehouse"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-82e8b8d5d0995790","object":"chat.completion","created":1798269038,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":329,"total_tokens":330,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,14621,1002,476,10079,1799,476,45311,282,253,1406,335,1369,281,582,27618,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,5746,101,1799,9583,2058,1799,476,5931,24885,476,2044,4404,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,5746,101,1002,476,2044,4404,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,10280,260,6132,282,26805,29,34,32,36,281,16744,352,14151,284,281,452,84,16766,28,1062,418,2268,30,10366,553,540,47,2,198,1,520,9531,198,49152,198,42279,32214,5552,335,260,550,28,588,339,416,1998,1062,37080,1592,30,198,49153,1116,49154,198,39428,1245,1799,476,726,79,14621,1002,476,24370,1799,9583,5746,101,1799,476,37166,29,34,32,36,1002,476,2044,4404,1799,476,37204,352,14151,18,17859,198,49155,198,49154,198,39428,1245,1799,476,726,79,14621,1002,476,24370,1799,9583,5746,101,1799,476,37166,29,34,32,36,1002,476,2044,4404,1799,476,55,84,16766,18,17859,198,49155,2,198,1,4093,198,49156,198,33,36,32,4784,198,49157,198,49156,198,38,37,4784,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 2172@53
- request:
    method: POST
    uri: http://127.0.0.1:8035/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 14621, 1002, 476, 10079, 1799, 476, 45311, 282, 253, 1406, 335, 1369, 281, 582, 27618, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 5746, 101, 1799, 9583, 2058, 1799, 476, 5931, 24885, 476, 2044, 4404, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 5746, 101, 1002, 476, 2044, 4404, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 10280, 260, 6132, 282, 26805, 29, 34, 32, 36, 281, 16744, 352, 14151, 284, 281, 452, 84, 16766, 28, 1062, 418, 2268, 30, 10366, 553, 540, 47, 2, 198, 1, 520, 9531, 198, 49152, 198, 42279, 32214, 5552, 335, 260, 550, 28, 588, 339, 416, 1998, 1062, 37080, 1592, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 726, 79, 14621, 1002, 476, 24370, 1799, 9583, 5746, 101, 1799, 476, 37166, 29, 34, 32, 36, 1002, 476, 2044, 4404, 1799, 476, 37204, 352, 14151, 18, 17859, 198, 49155, 198, 49154, 198, 39428, 1245, 1799, 476, 726, 79, 14621, 1002, 476, 24370, 1799, 9583, 5746, 101, 1799, 476, 37166, 29, 34, 32, 36, 1002, 476, 2044, 4404, 1799, 476, 55, 84, 16766, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 33, 36, 32, 4784, 198, 49157, 198, 49156, 198, 38, 37, 4784, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_stock\", \"description\": \"Units of a product on hand in one warehouse\", \"parameters\": {\"type\": \"object\", \"properties\": {\"sku\": {\"type\": \"string\"}, \"warehouse\": {\"type\": \"string\"}}, \"required\": [\"sku\", \"warehouse\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nCheck the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?<|im_end|>\n<|im_start|>assistant\n<think>\nNeither lookup depends on the other, so I can ask both warehouses together.\n</think>\n\n<tool_call>\n{\"name\": \"get_stock\", \"arguments\": {\"sku\": \"KB-204\", \"warehouse\": \"Rotterdam\"}}\n</tool_call>\n<tool_call>\n{\"name\": \"get_stock\", \"arguments\": {\"sku\": \"KB-204\", \"warehouse\": \"Gdansk\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n140 units\n</tool_response>\n<tool_response>\n65 units\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1361@4
