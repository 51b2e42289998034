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
      name: structured-output
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "get_stock", "description": "How many units of a part are in stock", "parameters": {"type": "object", "properties": {"part": {"type": "string"}}, "required": ["part"]}}], "steps": [{"user": "Look up the stock of part K-17, and then answer in JSON with `part` and `units`."}, {"assistant": {"reasoning": "The stock changes all day, so I look it up before I write any JSON.", "tool_calls": [{"name": "get_stock", "arguments": "{\"part\": \"K-17\"}"}]}}, {"tool": {"name": "get_stock", "result": "36 units"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"], "params": {"response_format": {"type": "json_schema", "json_schema": {"name": "stock", "schema": {"type": "object", "properties": {"part": {"type": "string"}, "units": {"type": "integer"}}, "required": ["part", "units"], "additionalProperties": false}}}}}}, {"assistant": {"reasoning": "I have the count, and it goes into the object as a number.", "content": "{\"part\": \"K-17\", \"units\": 36}"}}]}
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
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the stock of part K-17, and then answer in JSON with `part` and `units`."}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "How many units of a part are in stock", "parameters": {"type": "object", "properties": {"part": {"type": "string"}}, "required": ["part"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-8acd7ad296c2cfce","object":"chat.completion","created":1798703122,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-bb84891aa250b5f6","type":"function","function":{"name":"get_stock","arguments":"{\"part\": \"K-17\"}"}}],"reasoning":"\nThe stock changes all day, so I look it up before I write any JSON.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":190,"total_tokens":238,"completion_tokens":48,"completion_tokens_details":{"reasoning_tokens":19}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.0001
      ended: 0.500762
      chunks: 900@500
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the stock of part K-17, and then answer in JSON with `part` and `units`."}, {"role": "assistant", "content": null, "reasoning": "\nThe stock changes all day, so I look it up before I write any JSON.\n", "tool_calls": [{"id": "chatcmpl-tool-bb84891aa250b5f6", "type": "function", "function": {"name": "get_stock", "arguments": "{\"part\": \"K-17\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-bb84891aa250b5f6", "content": "36 units"}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "How many units of a part are in stock", "parameters": {"type": "object", "properties": {"part": {"type": "string"}}, "required": ["part"]}}}], "response_format": {"type": "json_schema", "json_schema": {"name": "stock", "schema": {"type": "object", "properties": {"part": {"type": "string"}, "units": {"type": "integer"}}, "required": ["part", "units"], "additionalProperties": false}}}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-9e66f9e429cb083d","object":"chat.completion","created":1798703123,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\n{\"part\": \"K-17\", \"units\": 36}","refusal":null,"audio":null,"function_call":null,"reasoning":"\nI have the count, and it goes into the object as a number.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":255,"total_tokens":293,"completion_tokens":38,"completion_tokens_details":{"reasoning_tokens":17}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.501007
      ended: 0.807778
      chunks: 782@303
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the stock of part K-17, and then answer in JSON with `part` and `units`."}, {"role": "assistant", "content": null, "reasoning": "\nThe stock changes all day, so I look it up before I write any JSON.\n", "tool_calls": [{"id": "chatcmpl-tool-bb84891aa250b5f6", "type": "function", "function": {"name": "get_stock", "arguments": "{\"part\": \"K-17\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-bb84891aa250b5f6", "content": "36 units"}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "How many units of a part are in stock", "parameters": {"type": "object", "properties": {"part": {"type": "string"}}, "required": ["part"]}}}], "response_format": {"type": "json_schema", "json_schema": {"name": "stock", "schema": {"type": "object", "properties": {"part": {"type": "string"}, "units": {"type": "integer"}}, "required": ["part", "units"], "additionalProperties": false}}}, "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a1406c3f8019d6ad","object":"chat.completion","created":1798703123,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":255,"total_tokens":256,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,14621,1002,476,10079,1799,476,2020,800,4784,282,253,599,359,281,6132,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,2541,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,2541,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,17143,614,260,6132,282,599,659,29,33,39,28,284,965,2988,281,20110,351,2179,2541,80,284,2179,17720,9456,2,198,1,520,9531,198,49152,198,504,6132,1971,511,1194,28,588,339,1492,357,614,1092,339,2965,750,20110,30,198,49153,1116,49154,198,39428,1245,1799,476,726,79,14621,1002,476,24370,1799,9583,2541,1799,476,59,29,33,39,18,17859,198,49155,2,198,1,4093,198,49156,198,35,38,4784,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1828@142
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 14621, 1002, 476, 10079, 1799, 476, 2020, 800, 4784, 282, 253, 599, 359, 281, 6132, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 2541, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 2541, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 17143, 614, 260, 6132, 282, 599, 659, 29, 33, 39, 28, 284, 965, 2988, 281, 20110, 351, 2179, 2541, 80, 284, 2179, 17720, 9456, 2, 198, 1, 520, 9531, 198, 49152, 198, 504, 6132, 1971, 511, 1194, 28, 588, 339, 1492, 357, 614, 1092, 339, 2965, 750, 20110, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 726, 79, 14621, 1002, 476, 24370, 1799, 9583, 2541, 1799, 476, 59, 29, 33, 39, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 35, 38, 4784, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_stock\", \"description\": \"How many units of a part are in stock\", \"parameters\": {\"type\": \"object\", \"properties\": {\"part\": {\"type\": \"string\"}}, \"required\": [\"part\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nLook up the stock of part K-17, and then answer in JSON with `part` and `units`.<|im_end|>\n<|im_start|>assistant\n<think>\nThe stock changes all day, so I look it up before I write any JSON.\n</think>\n\n<tool_call>\n{\"name\": \"get_stock\", \"arguments\": {\"part\": \"K-17\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n36 units\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1096@6
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the stock of part K-17, and then answer in JSON with `part` and `units`."}, {"role": "assistant", "content": null, "reasoning": "\nThe stock changes all day, so I look it up before I write any JSON.\n", "tool_calls": [{"id": "chatcmpl-tool-bb84891aa250b5f6", "type": "function", "function": {"name": "get_stock", "arguments": "{\"part\": \"K-17\", \"remark\": \" hopreplay0mark\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-bb84891aa250b5f6", "content": "36 units hopreplay1mark"}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "How many units of a part are in stock", "parameters": {"type": "object", "properties": {"part": {"type": "string"}}, "required": ["part"]}}}], "response_format": {"type": "json_schema", "json_schema": {"name": "stock", "schema": {"type": "object", "properties": {"part": {"type": "string"}, "units": {"type": "integer"}}, "required": ["part", "units"], "additionalProperties": false}}}, "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a26f1d60ca2edeea","object":"chat.completion","created":1798703123,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":271,"total_tokens":272,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,14621,1002,476,10079,1799,476,2020,800,4784,282,253,599,359,281,6132,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,2541,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,2541,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,17143,614,260,6132,282,599,659,29,33,39,28,284,965,2988,281,20110,351,2179,2541,80,284,2179,17720,9456,2,198,1,520,9531,198,49152,198,504,6132,1971,511,1194,28,588,339,1492,357,614,1092,339,2965,750,20110,30,198,49153,1116,49154,198,39428,1245,1799,476,726,79,14621,1002,476,24370,1799,9583,2541,1799,476,59,29,33,39,1002,476,2832,792,1799,476,4432,257,2533,32,4260,18,17859,198,49155,2,198,1,4093,198,49156,198,35,38,4784,4432,257,2533,33,4260,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1899@128
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 14621, 1002, 476, 10079, 1799, 476, 2020, 800, 4784, 282, 253, 599, 359, 281, 6132, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 2541, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 2541, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 17143, 614, 260, 6132, 282, 599, 659, 29, 33, 39, 28, 284, 965, 2988, 281, 20110, 351, 2179, 2541, 80, 284, 2179, 17720, 9456, 2, 198, 1, 520, 9531, 198, 49152, 198, 504, 6132, 1971, 511, 1194, 28, 588, 339, 1492, 357, 614, 1092, 339, 2965, 750, 20110, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 726, 79, 14621, 1002, 476, 24370, 1799, 9583, 2541, 1799, 476, 59, 29, 33, 39, 1002, 476, 2832, 792, 1799, 476, 4432, 257, 2533, 32, 4260, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 35, 38, 4784, 4432, 257, 2533, 33, 4260, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_stock\", \"description\": \"How many units of a part are in stock\", \"parameters\": {\"type\": \"object\", \"properties\": {\"part\": {\"type\": \"string\"}}, \"required\": [\"part\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nLook up the stock of part K-17, and then answer in JSON with `part` and `units`.<|im_end|>\n<|im_start|>assistant\n<think>\nThe stock changes all day, so I look it up before I write any JSON.\n</think>\n\n<tool_call>\n{\"name\": \"get_stock\", \"arguments\": {\"part\": \"K-17\", \"remark\": \" hopreplay0mark\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n36 units hopreplay1mark\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1144@4
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the stock of part K-17, and then answer in JSON with `part` and `units`."}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "How many units of a part are in stock", "parameters": {"type": "object", "properties": {"part": {"type": "string"}}, "required": ["part"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-84ccf9882c9de85a","object":"chat.completion","created":1798703123,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":190,"total_tokens":191,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,14621,1002,476,10079,1799,476,2020,800,4784,282,253,599,359,281,6132,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,2541,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,2541,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,17143,614,260,6132,282,599,659,29,33,39,28,284,965,2988,281,20110,351,2179,2541,80,284,2179,17720,9456,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1547@116
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 14621, 1002, 476, 10079, 1799, 476, 2020, 800, 4784, 282, 253, 599, 359, 281, 6132, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 2541, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 2541, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 17143, 614, 260, 6132, 282, 599, 659, 29, 33, 39, 28, 284, 965, 2988, 281, 20110, 351, 2179, 2541, 80, 284, 2179, 17720, 9456, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_stock\", \"description\": \"How many units of a part are in stock\", \"parameters\": {\"type\": \"object\", \"properties\": {\"part\": {\"type\": \"string\"}}, \"required\": [\"part\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nLook up the stock of part K-17, and then answer in JSON with `part` and `units`.<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 809@6
