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
      name: null-content
      stream: false
      file: |-
        {"history": "frozen", "tools": [{"name": "exchange_rate", "description": "Today's rate between two currencies", "parameters": {"type": "object", "properties": {"base": {"type": "string"}, "quote": {"type": "string"}}, "required": ["base", "quote"]}}], "steps": [{"user": "At today's rate, how many yen do I get for 200 euros?"}, {"assistant": {"reasoning": "Any rate that I remember is stale, so I will fetch today's.", "content": null, "tool_calls": [{"name": "exchange_rate", "arguments": "{\"base\": \"EUR\", \"quote\": \"JPY\"}"}]}}, {"tool": {"name": "exchange_rate", "result": "1 EUR = 171.5 JPY"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "200 times 171.5 is 34,300.", "content": "You get 34,300 yen."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "At today's rate, how many yen do I get for 200 euros?"}], "tools": [{"type": "function", "function": {"name": "exchange_rate", "description": "Today's rate between two currencies", "parameters": {"type": "object", "properties": {"base": {"type": "string"}, "quote": {"type": "string"}}, "required": ["base", "quote"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-9e3be41845483795","object":"chat.completion","created":1798269037,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-bb92a04d87729c01","type":"function","function":{"name":"exchange_rate","arguments":"{\"base\": \"EUR\", \"quote\": \"JPY\"}"}}],"reasoning":"\nAny rate that I remember is stale, so I will fetch today's.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":194,"total_tokens":246,"completion_tokens":52,"completion_tokens_details":{"reasoning_tokens":18}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000128
      ended: 0.472771
      chunks: 915@472
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "At today's rate, how many yen do I get for 200 euros?"}, {"role": "assistant", "content": null, "reasoning": "Any rate that I remember is stale, so I will fetch today's.", "tool_calls": [{"id": "call_00_ffa23193a93d0163db7eff4d", "type": "function", "function": {"name": "exchange_rate", "arguments": "{\"base\": \"EUR\", \"quote\": \"JPY\"}"}}]}, {"role": "tool", "tool_call_id": "call_00_ffa23193a93d0163db7eff4d", "content": "1 EUR = 171.5 JPY"}], "tools": [{"type": "function", "function": {"name": "exchange_rate", "description": "Today's rate between two currencies", "parameters": {"type": "object", "properties": {"base": {"type": "string"}, "quote": {"type": "string"}}, "required": ["base", "quote"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-b96447843ba48bc9","object":"chat.completion","created":1798269037,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nYou get 34,300 yen.","refusal":null,"audio":null,"function_call":null,"reasoning":"\n200 times 171.5 is 34,300.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":271,"total_tokens":309,"completion_tokens":38,"completion_tokens_details":{"reasoning_tokens":21}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.473102
      ended: 0.674001
      chunks: 734@201
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "At today's rate, how many yen do I get for 200 euros?"}, {"role": "assistant", "content": null, "reasoning": "Any rate that I remember is stale, so I will fetch today's.", "tool_calls": [{"id": "call_00_ffa23193a93d0163db7eff4d", "type": "function", "function": {"name": "exchange_rate", "arguments": "{\"base\": \"EUR\", \"quote\": \"JPY\"}"}}]}, {"role": "tool", "tool_call_id": "call_00_ffa23193a93d0163db7eff4d", "content": "1 EUR = 171.5 JPY"}], "tools": [{"type": "function", "function": {"name": "exchange_rate", "description": "Today's rate between two currencies", "parameters": {"type": "object", "properties": {"base": {"type": "string"}, "quote": {"type": "string"}}, "required": ["base", "quote"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a8a05e42d641c0c4","object":"chat.completion","created":1798269037,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":271,"total_tokens":272,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,37362,79,2944,1002,476,10079,1799,476,7886,506,2421,826,827,24219,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,6822,1799,9583,2058,1799,476,5931,24885,476,31942,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,6822,1002,476,31942,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,3473,1834,506,2421,28,638,800,329,264,536,339,820,327,216,34,32,32,39236,47,2,198,1,520,9531,198,49152,198,10518,2421,338,339,2915,314,328,1121,28,588,339,523,22957,1834,506,30,198,49153,1116,49154,198,39428,1245,1799,476,37362,79,2944,1002,476,24370,1799,9583,6822,1799,476,53,4805,1002,476,31942,1799,476,58,21091,18,17859,198,49155,2,198,1,4093,198,49156,198,33,48007,446,216,33,39,33,30,37,530,21091,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1908@55
- request:
    method: POST
    uri: http://127.0.0.1:8035/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 37362, 79, 2944, 1002, 476, 10079, 1799, 476, 7886, 506, 2421, 826, 827, 24219, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 6822, 1799, 9583, 2058, 1799, 476, 5931, 24885, 476, 31942, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 6822, 1002, 476, 31942, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 3473, 1834, 506, 2421, 28, 638, 800, 329, 264, 536, 339, 820, 327, 216, 34, 32, 32, 39236, 47, 2, 198, 1, 520, 9531, 198, 49152, 198, 10518, 2421, 338, 339, 2915, 314, 328, 1121, 28, 588, 339, 523, 22957, 1834, 506, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 37362, 79, 2944, 1002, 476, 24370, 1799, 9583, 6822, 1799, 476, 53, 4805, 1002, 476, 31942, 1799, 476, 58, 21091, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 33, 48007, 446, 216, 33, 39, 33, 30, 37, 530, 21091, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"exchange_rate\", \"description\": \"Today's rate between two currencies\", \"parameters\": {\"type\": \"object\", \"properties\": {\"base\": {\"type\": \"string\"}, \"quote\": {\"type\": \"string\"}}, \"required\": [\"base\", \"quote\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nAt today's rate, how many yen do I get for 200 euros?<|im_end|>\n<|im_start|>assistant\n<think>\nAny rate that I remember is stale, so I will fetch today's.\n</think>\n\n<tool_call>\n{\"name\": \"exchange_rate\", \"arguments\": {\"base\": \"EUR\", \"quote\": \"JPY\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n1 EUR = 171.5 JPY\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1141@7
