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
      stream: true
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
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Roughly how many yen is one euro?"}], "tools": [{"type": "function", "function": {"name": "get_rate", "description": "Today's exchange rate of a currency to the euro", "parameters": {"type": "object", "properties": {"currency": {"type": "string"}}, "required": ["currency"]}}}], "stream": true, "stream_options": {"include_usage": true}, "tool_choice": "required"}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nI could guess"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", but a call"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" is required, and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" it gives today's"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" rate.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-a800b3aa7608e77d","type":"function","index":0,"function":{"name":"get_rate"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"currency"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"J"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"PY"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-994d7d3300272401","object":"chat.completion.chunk","created":1798703128,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":177,"total_tokens":223,"completion_tokens":46,"completion_tokens_details":{"reasoning_tokens":19}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000105
      ended: 0.452099
      chunks: 268@109 266@117 263@128 268@138 268@153 259@160 253@181 365@293 309@341 314@349 309@360 309@370 307@381 308@397 308@403 307@413 287@449 303@449 14@449
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Roughly how many yen is one euro?"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nI could guess, but a call is required, and it gives today's rate.\n", "tool_calls": [{"id": "chatcmpl-tool-a800b3aa7608e77d", "type": "function", "function": {"name": "get_rate", "arguments": "{\"currency\": \"JPY\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-a800b3aa7608e77d", "content": "171.2"}], "tools": [{"type": "function", "function": {"name": "get_rate", "description": "Today's exchange rate of a currency to the euro", "parameters": {"type": "object", "properties": {"currency": {"type": "string"}}, "required": ["currency"]}}}], "stream": true, "stream_options": {"include_usage": true}, "tool_choice": "auto"}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-bc219918954fb5e8","object":"chat.completion.chunk","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-bc219918954fb5e8","object":"chat.completion.chunk","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nA rough figure"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-bc219918954fb5e8","object":"chat.completion.chunk","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" was asked for,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-bc219918954fb5e8","object":"chat.completion.chunk","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" so I round the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-bc219918954fb5e8","object":"chat.completion.chunk","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" rate.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-bc219918954fb5e8","object":"chat.completion.chunk","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nAbout "},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-bc219918954fb5e8","object":"chat.completion.chunk","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"171 y"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-bc219918954fb5e8","object":"chat.completion.chunk","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"en."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-bc219918954fb5e8","object":"chat.completion.chunk","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-bc219918954fb5e8","object":"chat.completion.chunk","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":242,"total_tokens":270,"completion_tokens":28,"completion_tokens_details":{"reasoning_tokens":15}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.452628
      ended: 0.695558
      chunks: 268@141 267@152 266@163 266@173 259@184 259@207 254@218 252@228 281@239 303@239 14@239
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Roughly how many yen is one euro?"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nI could guess, but a call is required, and it gives today's rate.\n", "tool_calls": [{"id": "chatcmpl-tool-a800b3aa7608e77d", "type": "function", "function": {"name": "get_rate", "arguments": "{\"currency\": \"JPY\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-a800b3aa7608e77d", "content": "171.2"}], "tools": [{"type": "function", "function": {"name": "get_rate", "description": "Today's exchange rate of a currency to the euro", "parameters": {"type": "object", "properties": {"currency": {"type": "string"}}, "required": ["currency"]}}}], "tool_choice": "auto", "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-9200fd9dbb7194cc","object":"chat.completion","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":242,"total_tokens":243,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,2944,1002,476,10079,1799,476,7886,506,5487,2421,282,253,9850,288,260,22989,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,33504,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,33504,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,66,5523,638,800,329,264,314,582,22989,47,2,198,1,520,9531,198,49152,198,57,856,6820,28,564,253,946,314,2309,28,284,357,3894,1834,506,2421,30,198,49153,16506,49154,198,39428,1245,1799,476,726,79,2944,1002,476,24370,1799,9583,33504,1799,476,58,21091,18,17859,198,49155,2,198,1,4093,198,49156,198,33,39,33,30,34,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1771@147
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 2944, 1002, 476, 10079, 1799, 476, 7886, 506, 5487, 2421, 282, 253, 9850, 288, 260, 22989, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 33504, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 33504, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 66, 5523, 638, 800, 329, 264, 314, 582, 22989, 47, 2, 198, 1, 520, 9531, 198, 49152, 198, 57, 856, 6820, 28, 564, 253, 946, 314, 2309, 28, 284, 357, 3894, 1834, 506, 2421, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 726, 79, 2944, 1002, 476, 24370, 1799, 9583, 33504, 1799, 476, 58, 21091, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 33, 39, 33, 30, 34, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_rate\", \"description\": \"Today's exchange rate of a currency to the euro\", \"parameters\": {\"type\": \"object\", \"properties\": {\"currency\": {\"type\": \"string\"}}, \"required\": [\"currency\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nRoughly how many yen is one euro?<|im_end|>\n<|im_start|>assistant\n<think>\nI could guess, but a call is required, and it gives today's rate.\n</think>\n\n\n<tool_call>\n{\"name\": \"get_rate\", \"arguments\": {\"currency\": \"JPY\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n171.2\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1065@5
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Roughly how many yen is one euro?"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nI could guess, but a call is required, and it gives today's rate.\n", "tool_calls": [{"id": "chatcmpl-tool-a800b3aa7608e77d", "type": "function", "function": {"name": "get_rate", "arguments": "{\"currency\": \"JPY\", \"remark\": \" hopreplay0mark\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-a800b3aa7608e77d", "content": "171.2 hopreplay1mark"}], "tools": [{"type": "function", "function": {"name": "get_rate", "description": "Today's exchange rate of a currency to the euro", "parameters": {"type": "object", "properties": {"currency": {"type": "string"}}, "required": ["currency"]}}}], "tool_choice": "auto", "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-b55bb4065dba532f","object":"chat.completion","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":258,"total_tokens":259,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,2944,1002,476,10079,1799,476,7886,506,5487,2421,282,253,9850,288,260,22989,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,33504,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,33504,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,66,5523,638,800,329,264,314,582,22989,47,2,198,1,520,9531,198,49152,198,57,856,6820,28,564,253,946,314,2309,28,284,357,3894,1834,506,2421,30,198,49153,16506,49154,198,39428,1245,1799,476,726,79,2944,1002,476,24370,1799,9583,33504,1799,476,58,21091,1002,476,2832,792,1799,476,4432,257,2533,32,4260,18,17859,198,49155,2,198,1,4093,198,49156,198,33,39,33,30,34,4432,257,2533,33,4260,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1842@176
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 2944, 1002, 476, 10079, 1799, 476, 7886, 506, 5487, 2421, 282, 253, 9850, 288, 260, 22989, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 33504, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 33504, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 66, 5523, 638, 800, 329, 264, 314, 582, 22989, 47, 2, 198, 1, 520, 9531, 198, 49152, 198, 57, 856, 6820, 28, 564, 253, 946, 314, 2309, 28, 284, 357, 3894, 1834, 506, 2421, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 726, 79, 2944, 1002, 476, 24370, 1799, 9583, 33504, 1799, 476, 58, 21091, 1002, 476, 2832, 792, 1799, 476, 4432, 257, 2533, 32, 4260, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 33, 39, 33, 30, 34, 4432, 257, 2533, 33, 4260, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_rate\", \"description\": \"Today's exchange rate of a currency to the euro\", \"parameters\": {\"type\": \"object\", \"properties\": {\"currency\": {\"type\": \"string\"}}, \"required\": [\"currency\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nRoughly how many yen is one euro?<|im_end|>\n<|im_start|>assistant\n<think>\nI could guess, but a call is required, and it gives today's rate.\n</think>\n\n\n<tool_call>\n{\"name\": \"get_rate\", \"arguments\": {\"currency\": \"JPY\", \"remark\": \" hopreplay0mark\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n171.2 hopreplay1mark\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1113@10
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
        {"id":"chatcmpl-994d61e6fcb3b4e0","object":"chat.completion","created":1798703129,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"","refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":177,"total_tokens":178,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,2944,1002,476,10079,1799,476,7886,506,5487,2421,282,253,9850,288,260,22989,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,33504,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,33504,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,66,5523,638,800,329,264,314,582,22989,47,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1491@148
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
      chunks: 779@2
