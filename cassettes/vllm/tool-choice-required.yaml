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
      chat_template_hash: sha256:a55ee1b1660128b7
      image_digest: unknown
      engine: scripted
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: tool-choice-required
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "get_rate", "description": "Today's exchange rate of a currency to the euro", "parameters": {"type": "object", "properties": {"currency": {"type": "string"}}, "required": ["currency"]}}], "steps": [{"user": "Roughly how many yen is one euro?", "params": {"tool_choice": "required"}}, {"assistant": {"reasoning": "I could guess, but a call is required, and it gives today's rate.", "tool_calls": [{"name": "get_rate", "arguments": "{\"currency\": \"JPY\"}"}]}}, {"tool": {"name": "get_rate", "result": "171.2"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"], "params": {"tool_choice": "auto"}}}, {"assistant": {"reasoning": "A rough figure was asked for, so I round the rate.", "content": "About 171 yen."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
    - {place: '1.1', names: [tool_calls], reached: true, better_name: null}
    - {place: '1.1', names: [tool_results], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Roughly how many yen is one euro?"}], "tools": [{"type": "function", "function": {"name": "get_rate", "description": "Today's exchange rate of a currency to the euro", "parameters": {"type": "object", "properties": {"currency": {"type": "string"}}, "required": ["currency"]}}}], "tool_choice": "required"}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-ac2c9b4163292e8f","object":"chat.completion","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"","refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-b3f32f6ea6300a86","type":"function","function":{"name":"get_rate","arguments":"{\"currency\": \"JPY\"}"}}],"reasoning":"\nI could guess, but a call is required, and it gives today's rate.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":177,"total_tokens":223,"completion_tokens":46,"completion_tokens_details":{"reasoning_tokens":19}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 9.9e-05
      ended: 0.470476
      chunks: 898@465
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Roughly how many yen is one euro?"}, {"role": "assistant", "content": "", "reasoning": "\nI could guess, but a call is required, and it gives today's rate.\n", "tool_calls": [{"id": "chatcmpl-tool-b3f32f6ea6300a86", "type": "function", "function": {"name": "get_rate", "arguments": "{\"currency\": \"JPY\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b3f32f6ea6300a86", "content": "171.2"}], "tools": [{"type": "function", "function": {"name": "get_rate", "description": "Today's exchange rate of a currency to the euro", "parameters": {"type": "object", "properties": {"currency": {"type": "string"}}, "required": ["currency"]}}}], "tool_choice": "auto"}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-860ba93f49d234b4","object":"chat.completion","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nAbout 171 yen.","refusal":null,"audio":null,"function_call":null,"reasoning":"\nA rough figure was asked for, so I round the rate.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":242,"total_tokens":270,"completion_tokens":28,"completion_tokens_details":{"reasoning_tokens":15}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.470731
      ended: 0.724171
      chunks: 753@253
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Roughly how many yen is one euro?"}, {"role": "assistant", "content": "", "reasoning": "\nI could guess, but a call is required, and it gives today's rate.\n", "tool_calls": [{"id": "chatcmpl-tool-b3f32f6ea6300a86", "type": "function", "function": {"name": "get_rate", "arguments": "{\"currency\": \"JPY\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b3f32f6ea6300a86", "content": "171.2"}], "tools": [{"type": "function", "function": {"name": "get_rate", "description": "Today's exchange rate of a currency to the euro", "parameters": {"type": "object", "properties": {"currency": {"type": "string"}}, "required": ["currency"]}}}], "tool_choice": "auto", "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-805fbc4127a2123d","object":"chat.completion","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":242,"total_tokens":243,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,2944,1002,476,10079,1799,476,7886,506,5487,2421,282,253,9850,288,260,22989,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,33504,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,33504,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,66,5523,638,800,329,264,314,582,22989,47,2,198,1,520,9531,198,49152,198,57,856,6820,28,564,253,946,314,2309,28,284,357,3894,1834,506,2421,30,198,49153,1116,49154,198,39428,1245,1799,476,726,79,2944,1002,476,24370,1799,9583,33504,1799,476,58,21091,18,17859,198,49155,2,198,1,4093,198,49156,198,33,39,33,30,34,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1770@102
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 2944, 1002, 476, 10079, 1799, 476, 7886, 506, 5487, 2421, 282, 253, 9850, 288, 260, 22989, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 33504, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 33504, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 66, 5523, 638, 800, 329, 264, 314, 582, 22989, 47, 2, 198, 1, 520, 9531, 198, 49152, 198, 57, 856, 6820, 28, 564, 253, 946, 314, 2309, 28, 284, 357, 3894, 1834, 506, 2421, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 726, 79, 2944, 1002, 476, 24370, 1799, 9583, 33504, 1799, 476, 58, 21091, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 33, 39, 33, 30, 34, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_rate\", \"description\": \"Today's exchange rate of a currency to the euro\", \"parameters\": {\"type\": \"object\", \"properties\": {\"currency\": {\"type\": \"string\"}}, \"required\": [\"currency\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nRoughly how many yen is one euro?<|im_end|>\n<|im_start|>assistant\n<think>\nI could guess, but a call is required, and it gives today's rate.\n</think>\n\n<tool_call>\n{\"name\": \"get_rate\", \"arguments\": {\"currency\": \"JPY\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n171.2\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1063@6
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Roughly how many yen is one euro?"}, {"role": "assistant", "content": "", "reasoning": "\nI could guess, but a call is required, and it gives today's rate.\n", "tool_calls": [{"id": "chatcmpl-tool-b3f32f6ea6300a86", "type": "function", "function": {"name": "get_rate", "arguments": "{\"currency\": \"JPY\", \"remark\": \" hopreplay0mark\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b3f32f6ea6300a86", "content": "171.2 hopreplay1mark"}], "tools": [{"type": "function", "function": {"name": "get_rate", "description": "Today's exchange rate of a currency to the euro", "parameters": {"type": "object", "properties": {"currency": {"type": "string"}}, "required": ["currency"]}}}], "tool_choice": "auto", "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-b2b9bfa387cf90cd","object":"chat.completion","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":258,"total_tokens":259,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,2944,1002,476,10079,1799,476,7886,506,5487,2421,282,253,9850,288,260,22989,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,33504,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,33504,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,66,5523,638,800,329,264,314,582,22989,47,2,198,1,520,9531,198,49152,198,57,856,6820,28,564,253,946,314,2309,28,284,357,3894,1834,506,2421,30,198,49153,1116,49154,198,39428,1245,1799,476,726,79,2944,1002,476,24370,1799,9583,33504,1799,476,58,21091,1002,476,2832,792,1799,476,4432,257,2533,32,4260,18,17859,198,49155,2,198,1,4093,198,49156,198,33,39,33,30,34,4432,257,2533,33,4260,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1841@129
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 2944, 1002, 476, 10079, 1799, 476, 7886, 506, 5487, 2421, 282, 253, 9850, 288, 260, 22989, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 33504, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 33504, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 66, 5523, 638, 800, 329, 264, 314, 582, 22989, 47, 2, 198, 1, 520, 9531, 198, 49152, 198, 57, 856, 6820, 28, 564, 253, 946, 314, 2309, 28, 284, 357, 3894, 1834, 506, 2421, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 726, 79, 2944, 1002, 476, 24370, 1799, 9583, 33504, 1799, 476, 58, 21091, 1002, 476, 2832, 792, 1799, 476, 4432, 257, 2533, 32, 4260, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 33, 39, 33, 30, 34, 4432, 257, 2533, 33, 4260, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_rate\", \"description\": \"Today's exchange rate of a currency to the euro\", \"parameters\": {\"type\": \"object\", \"properties\": {\"currency\": {\"type\": \"string\"}}, \"required\": [\"currency\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nRoughly how many yen is one euro?<|im_end|>\n<|im_start|>assistant\n<think>\nI could guess, but a call is required, and it gives today's rate.\n</think>\n\n<tool_call>\n{\"name\": \"get_rate\", \"arguments\": {\"currency\": \"JPY\", \"remark\": \" hopreplay0mark\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n171.2 hopreplay1mark\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1111@3
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Roughly how many yen is one euro?"}], "tools": [{"type": "function", "function": {"name": "get_rate", "description": "Today's exchange rate of a currency to the euro", "parameters": {"type": "object", "properties": {"currency": {"type": "string"}}, "required": ["currency"]}}}], "tool_choice": "required", "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-b3ad66f92e189bb0","object":"chat.completion","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"","refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":177,"total_tokens":178,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,2944,1002,476,10079,1799,476,7886,506,5487,2421,282,253,9850,288,260,22989,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,33504,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,33504,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,66,5523,638,800,329,264,314,582,22989,47,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1491@131
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 2944, 1002, 476, 10079, 1799, 476, 7886, 506, 5487, 2421, 282, 253, 9850, 288, 260, 22989, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 33504, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 33504, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 66, 5523, 638, 800, 329, 264, 314, 582, 22989, 47, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_rate\", \"description\": \"Today's exchange rate of a currency to the euro\", \"parameters\": {\"type\": \"object\", \"properties\": {\"currency\": {\"type\": \"string\"}}, \"required\": [\"currency\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nRoughly how many yen is one euro?<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 779@6
