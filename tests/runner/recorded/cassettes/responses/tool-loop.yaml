version: 1
metadata:
  hopreplay:
    version: 1
    entry: responses
    source: live
    direct: true
    provenance:
      model: Qwen/Qwen3-0.6B
      contract: responses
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
      name: tool-loop
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data, so I will call the tool.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The tool gave both the temperature and the sky, which is all that was asked.", "content": "It is 24 °C and raining."}}]}
    contract:
      name: responses
      dialect: responses
      date: '2026-12-31'
      source: hopreplay probe of Qwen/Qwen3-0.6B at http://localhost (vLLM 0.35.0)
      hosts:
      - api.openai.com
      - '*.api.openai.com'
      emits:
      - reasoning_text
      reads:
      - reasoning_text
      - summary
      - reasoning_id
      trace: hidden
      params:
        store: false
        include:
        - reasoning.encrypted_content
        reasoning:
          effort: medium
      switches:
      - models: ^gpt-[34]
        thinking: false
        params:
          store: false
      - field: reasoning.effort
        value: none
        thinking: false
      - field: reasoning.context
        value: all_turns
        earlier_turns: used
      - field: reasoning.context
        models: ^gpt-5\.6
        earlier_turns: used
      error_body:
        error:
          message: '{message}'
          type: invalid_request_error
          param: input
          code: null
      rules:
      - check: state_present
        message: Encrypted content is not supported. (parameter=input)
        values:
        - encrypted_content
        grade: B
        date: '2026-12-31'
        source: hopreplay probe of Qwen/Qwen3-0.6B at http://localhost (vLLM 0.35.0)
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning_text], reached: true, better_name: null}
    - {place: '1.1', names: [tool_calls], reached: true, better_name: null}
    - {place: '1.1', names: [tool_results], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "input": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"resp_a0e8a6d3dd9229c4","created_at":1798703176,"incomplete_details":null,"instructions":null,"metadata":null,"model":"Qwen/Qwen3-0.6B","object":"response","output":[{"id":"rs_9b85f810d1ab5eca","summary":[],"type":"reasoning","content":[{"text":"\nI need live data, so I will call the tool.\n","type":"reasoning_text"}],"encrypted_content":null,"status":null},{"arguments":"{\"city\": \"Taipei\"}","call_id":"chatcmpl-tool-93d7b46e0aace793","name":"get_weather","type":"function_call","id":"fc_98bf7a87627f60f5","async":null,"caller":null,"namespace":null,"status":"completed"}],"parallel_tool_calls":true,"temperature":1.0,"tool_choice":"auto","tools":[{"name":"get_weather","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]},"strict":false,"type":"function","allowed_callers":null,"async":null,"defer_loading":null,"description":"Current weather of a city","output_schema":null}],"top_p":1.0,"background":false,"max_output_tokens":32594,"max_tool_calls":null,"previous_response_id":null,"prompt":null,"prompt_cache_options":null,"prompt_cache_key":null,"prompt_cache_retention":null,"reasoning":{"context":null,"effort":"medium","experimental":null,"generate_summary":null,"mode":null,"summary":null},"safety_identifier":null,"service_tier":"auto","status":"completed","text":null,"top_logprobs":null,"truncation":"disabled","usage":{"input_tokens":174,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0,"input_tokens_per_turn":[],"cached_tokens_per_turn":[]},"output_tokens":42,"output_tokens_details":{"reasoning_tokens":14,"tool_output_tokens":0,"output_tokens_per_turn":[],"tool_output_tokens_per_turn":[]},"total_tokens":216},"user":null,"presence_penalty":0.0,"frequency_penalty":0.0,"kv_transfer_params":null,"ec_transfer_params":null,"input_messages":null,"output_messages":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 7.8e-05
      ended: 0.440992
      chunks: 1849@440
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "input": [{"role": "user", "content": "What is the weather in Taipei?"}, {"id": "rs_9b85f810d1ab5eca", "summary": [], "type": "reasoning", "content": [{"text": "\nI need live data, so I will call the tool.\n", "type": "reasoning_text"}], "encrypted_content": null, "status": null}, {"arguments": "{\"city\": \"Taipei\"}", "call_id": "chatcmpl-tool-93d7b46e0aace793", "name": "get_weather", "type": "function_call", "id": "fc_98bf7a87627f60f5", "async": null, "caller": null, "namespace": null, "status": "completed"}, {"type": "function_call_output", "call_id": "chatcmpl-tool-93d7b46e0aace793", "output": "24 °C, rain"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"resp_a673978f9ce25b26","created_at":1798703176,"incomplete_details":null,"instructions":null,"metadata":null,"model":"Qwen/Qwen3-0.6B","object":"response","output":[{"id":"rs_99e56c64a9ad5223","summary":[],"type":"reasoning","content":[{"text":"\nThe tool gave both the temperature and the sky, which is all that was asked.\n","type":"reasoning_text"}],"encrypted_content":null,"status":null},{"id":"msg_875a2e2356937c83","content":[{"annotations":[],"text":"\n\nIt is 24 °C and raining.","type":"output_text","logprobs":null}],"role":"assistant","status":"completed","type":"message","phase":null}],"parallel_tool_calls":true,"temperature":1.0,"tool_choice":"auto","tools":[{"name":"get_weather","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]},"strict":false,"type":"function","allowed_callers":null,"async":null,"defer_loading":null,"description":"Current weather of a city","output_schema":null}],"top_p":1.0,"background":false,"max_output_tokens":32532,"max_tool_calls":null,"previous_response_id":null,"prompt":null,"prompt_cache_options":null,"prompt_cache_key":null,"prompt_cache_retention":null,"reasoning":{"context":null,"effort":"medium","experimental":null,"generate_summary":null,"mode":null,"summary":null},"safety_identifier":null,"service_tier":"auto","status":"completed","text":null,"top_logprobs":null,"truncation":"disabled","usage":{"input_tokens":236,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0,"input_tokens_per_turn":[],"cached_tokens_per_turn":[]},"output_tokens":35,"output_tokens_details":{"reasoning_tokens":19,"tool_output_tokens":0,"output_tokens_per_turn":[],"tool_output_tokens_per_turn":[]},"total_tokens":271},"user":null,"presence_penalty":0.0,"frequency_penalty":0.0,"kv_transfer_params":null,"ec_transfer_params":null,"input_messages":null,"output_messages":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.441276
      ended: 0.713975
      chunks: 1872@272
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "input": [{"role": "user", "content": "What is the weather in Taipei?"}, {"id": "rs_9b85f810d1ab5eca", "summary": [], "type": "reasoning", "content": [{"text": "\nI need live data, so I will call the tool.\n", "type": "reasoning_text"}], "encrypted_content": null, "status": null}, {"arguments": "{\"city\": \"Taipei\"}", "call_id": "chatcmpl-tool-93d7b46e0aace793", "name": "get_weather", "type": "function_call", "id": "fc_98bf7a87627f60f5", "async": null, "caller": null, "namespace": null, "status": "completed"}, {"type": "function_call_output", "call_id": "chatcmpl-tool-93d7b46e0aace793", "output": "24 \u00b0C, rain"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}, "max_output_tokens": 16, "enable_response_messages": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"resp_a010dad051df6746","created_at":1798703177,"incomplete_details":{"reason":"max_output_tokens"},"instructions":null,"metadata":null,"model":"Qwen/Qwen3-0.6B","object":"response","output":[{"id":"rs_b02d75292d09b0ae","summary":[],"type":"reasoning","content":[{"text":"\nThe tool gave both the temperature and the sky, which is all that","type":"reasoning_text"}],"encrypted_content":null,"status":null}],"parallel_tool_calls":true,"temperature":1.0,"tool_choice":"auto","tools":[{"name":"get_weather","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]},"strict":false,"type":"function","allowed_callers":null,"async":null,"defer_loading":null,"description":"Current weather of a city","output_schema":null}],"top_p":1.0,"background":false,"max_output_tokens":16,"max_tool_calls":null,"previous_response_id":null,"prompt":null,"prompt_cache_options":null,"prompt_cache_key":null,"prompt_cache_retention":null,"reasoning":{"context":null,"effort":"medium","experimental":null,"generate_summary":null,"mode":null,"summary":null},"safety_identifier":null,"service_tier":"auto","status":"incomplete","text":null,"top_logprobs":null,"truncation":"disabled","usage":{"input_tokens":236,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0,"input_tokens_per_turn":[],"cached_tokens_per_turn":[]},"output_tokens":16,"output_tokens_details":{"reasoning_tokens":15,"tool_output_tokens":0,"output_tokens_per_turn":[],"tool_output_tokens_per_turn":[]},"total_tokens":252},"user":null,"presence_penalty":0.0,"frequency_penalty":0.0,"kv_transfer_params":null,"ec_transfer_params":null,"input_messages":[{"message":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_weather\", \"description\": \"Current weather of a city\", \"parameters\": {\"type\": \"object\", \"properties\": {\"city\": {\"type\": \"string\"}}, \"required\": [\"city\"]}, \"strict\": false}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nI need live data, so I will call the tool.\n</think>\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n24 °C, rain\n</tool_response><|im_end|>\n<|im_start|>assistant\n","tokens":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,29624,1002,476,10079,1799,476,12183,3947,282,253,2240,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,20721,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,20721,3222,6663,476,43778,1799,7065,17859,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,1780,314,260,3947,281,12545,46162,47,2,198,1,520,9531,198,49152,198,57,737,2330,940,28,588,339,523,946,260,1763,30,198,49153,1116,49154,198,39428,1245,1799,476,726,79,29624,1002,476,24370,1799,9583,20721,1799,476,68,2554,46162,18,17859,198,49155,2,198,1,4093,198,49156,198,34,36,13518,51,28,5249,198,49157,2,198,1,520,9531,198],"type":"raw_message_tokens"}],"output_messages":[{"message":"<think>\nThe tool gave both the temperature and the sky, which is all that","tokens":[49152,198,504,1763,4502,1062,260,2779,284,260,6376,28,527,314,511,338],"type":"raw_message_tokens"}]}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 4020@195
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 29624, 1002, 476, 10079, 1799, 476, 12183, 3947, 282, 253, 2240, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 20721, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 20721, 3222, 6663, 476, 43778, 1799, 7065, 17859, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 1780, 314, 260, 3947, 281, 12545, 46162, 47, 2, 198, 1, 520, 9531, 198, 49152, 198, 57, 737, 2330, 940, 28, 588, 339, 523, 946, 260, 1763, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 726, 79, 29624, 1002, 476, 24370, 1799, 9583, 20721, 1799, 476, 68, 2554, 46162, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 34, 36, 13518, 51, 28, 5249, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_weather\", \"description\": \"Current weather of a city\", \"parameters\": {\"type\": \"object\", \"properties\": {\"city\": {\"type\": \"string\"}}, \"required\": [\"city\"]}, \"strict\": false}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nI need live data, so I will call the tool.\n</think>\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n24 °C, rain\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1038@6
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "input": [{"role": "user", "content": "What is the weather in Taipei?"}, {"id": "rs_9b85f810d1ab5eca", "summary": [], "type": "reasoning", "content": [{"text": "\nI need live data, so I will call the tool.\n", "type": "reasoning_text"}], "encrypted_content": null, "status": null}, {"arguments": "{\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}", "call_id": "chatcmpl-tool-93d7b46e0aace793", "name": "get_weather", "type": "function_call", "id": "fc_98bf7a87627f60f5", "async": null, "caller": null, "namespace": null, "status": "completed"}, {"type": "function_call_output", "call_id": "chatcmpl-tool-93d7b46e0aace793", "output": "24 \u00b0C, rain hopreplay1mark"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}, "max_output_tokens": 16, "enable_response_messages": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"resp_88bff87a01ad51bd","created_at":1798703177,"incomplete_details":{"reason":"max_output_tokens"},"instructions":null,"metadata":null,"model":"Qwen/Qwen3-0.6B","object":"response","output":[{"id":"rs_a700c84677595603","summary":[],"type":"reasoning","content":[{"text":"\nThe tool gave both the temperature and the sky, which is all that","type":"reasoning_text"}],"encrypted_content":null,"status":null}],"parallel_tool_calls":true,"temperature":1.0,"tool_choice":"auto","tools":[{"name":"get_weather","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]},"strict":false,"type":"function","allowed_callers":null,"async":null,"defer_loading":null,"description":"Current weather of a city","output_schema":null}],"top_p":1.0,"background":false,"max_output_tokens":16,"max_tool_calls":null,"previous_response_id":null,"prompt":null,"prompt_cache_options":null,"prompt_cache_key":null,"prompt_cache_retention":null,"reasoning":{"context":null,"effort":"medium","experimental":null,"generate_summary":null,"mode":null,"summary":null},"safety_identifier":null,"service_tier":"auto","status":"incomplete","text":null,"top_logprobs":null,"truncation":"disabled","usage":{"input_tokens":252,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0,"input_tokens_per_turn":[],"cached_tokens_per_turn":[]},"output_tokens":16,"output_tokens_details":{"reasoning_tokens":15,"tool_output_tokens":0,"output_tokens_per_turn":[],"tool_output_tokens_per_turn":[]},"total_tokens":268},"user":null,"presence_penalty":0.0,"frequency_penalty":0.0,"kv_transfer_params":null,"ec_transfer_params":null,"input_messages":[{"message":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_weather\", \"description\": \"Current weather of a city\", \"parameters\": {\"type\": \"object\", \"properties\": {\"city\": {\"type\": \"string\"}}, \"required\": [\"city\"]}, \"strict\": false}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nI need live data, so I will call the tool.\n</think>\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n24 °C, rain hopreplay1mark\n</tool_response><|im_end|>\n<|im_start|>assistant\n","tokens":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,29624,1002,476,10079,1799,476,12183,3947,282,253,2240,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,20721,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,20721,3222,6663,476,43778,1799,7065,17859,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,1780,314,260,3947,281,12545,46162,47,2,198,1,520,9531,198,49152,198,57,737,2330,940,28,588,339,523,946,260,1763,30,198,49153,1116,49154,198,39428,1245,1799,476,726,79,29624,1002,476,24370,1799,9583,20721,1799,476,68,2554,46162,1002,476,2832,792,1799,476,4432,257,2533,32,4260,18,17859,198,49155,2,198,1,4093,198,49156,198,34,36,13518,51,28,5249,4432,257,2533,33,4260,198,49157,2,198,1,520,9531,198],"type":"raw_message_tokens"}],"output_messages":[{"message":"<think>\nThe tool gave both the temperature and the sky, which is all that","tokens":[49152,198,504,1763,4502,1062,260,2779,284,260,6376,28,527,314,511,338],"type":"raw_message_tokens"}]}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 4139@134
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 29624, 1002, 476, 10079, 1799, 476, 12183, 3947, 282, 253, 2240, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 20721, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 20721, 3222, 6663, 476, 43778, 1799, 7065, 17859, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 1780, 314, 260, 3947, 281, 12545, 46162, 47, 2, 198, 1, 520, 9531, 198, 49152, 198, 57, 737, 2330, 940, 28, 588, 339, 523, 946, 260, 1763, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 726, 79, 29624, 1002, 476, 24370, 1799, 9583, 20721, 1799, 476, 68, 2554, 46162, 1002, 476, 2832, 792, 1799, 476, 4432, 257, 2533, 32, 4260, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 34, 36, 13518, 51, 28, 5249, 4432, 257, 2533, 33, 4260, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_weather\", \"description\": \"Current weather of a city\", \"parameters\": {\"type\": \"object\", \"properties\": {\"city\": {\"type\": \"string\"}}, \"required\": [\"city\"]}, \"strict\": false}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nI need live data, so I will call the tool.\n</think>\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n24 °C, rain hopreplay1mark\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1086@8
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "input": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}, "max_output_tokens": 16, "enable_response_messages": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"resp_801ad3190b096fc3","created_at":1798703177,"incomplete_details":{"reason":"max_output_tokens"},"instructions":null,"metadata":null,"model":"Qwen/Qwen3-0.6B","object":"response","output":[{"id":"rs_be771e82cfcd3d8a","summary":[],"type":"reasoning","content":[{"text":"\nI need live data, so I will call the tool.\n","type":"reasoning_text"}],"encrypted_content":null,"status":null}],"parallel_tool_calls":true,"temperature":1.0,"tool_choice":"auto","tools":[{"name":"get_weather","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]},"strict":false,"type":"function","allowed_callers":null,"async":null,"defer_loading":null,"description":"Current weather of a city","output_schema":null}],"top_p":1.0,"background":false,"max_output_tokens":16,"max_tool_calls":null,"previous_response_id":null,"prompt":null,"prompt_cache_options":null,"prompt_cache_key":null,"prompt_cache_retention":null,"reasoning":{"context":null,"effort":"medium","experimental":null,"generate_summary":null,"mode":null,"summary":null},"safety_identifier":null,"service_tier":"auto","status":"incomplete","text":null,"top_logprobs":null,"truncation":"disabled","usage":{"input_tokens":174,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0,"input_tokens_per_turn":[],"cached_tokens_per_turn":[]},"output_tokens":16,"output_tokens_details":{"reasoning_tokens":14,"tool_output_tokens":0,"output_tokens_per_turn":[],"tool_output_tokens_per_turn":[]},"total_tokens":190},"user":null,"presence_penalty":0.0,"frequency_penalty":0.0,"kv_transfer_params":null,"ec_transfer_params":null,"input_messages":[{"message":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_weather\", \"description\": \"Current weather of a city\", \"parameters\": {\"type\": \"object\", \"properties\": {\"city\": {\"type\": \"string\"}}, \"required\": [\"city\"]}, \"strict\": false}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n","tokens":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,29624,1002,476,10079,1799,476,12183,3947,282,253,2240,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,20721,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,20721,3222,6663,476,43778,1799,7065,17859,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,1780,314,260,3947,281,12545,46162,47,2,198,1,520,9531,198],"type":"raw_message_tokens"}],"output_messages":[{"message":"<think>\nI need live data, so I will call the tool.\n</think>","tokens":[49152,198,57,737,2330,940,28,588,339,523,946,260,1763,30,198,49153],"type":"raw_message_tokens"}]}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 3444@195
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 29624, 1002, 476, 10079, 1799, 476, 12183, 3947, 282, 253, 2240, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 20721, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 20721, 3222, 6663, 476, 43778, 1799, 7065, 17859, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 1780, 314, 260, 3947, 281, 12545, 46162, 47, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_weather\", \"description\": \"Current weather of a city\", \"parameters\": {\"type\": \"object\", \"properties\": {\"city\": {\"type\": \"string\"}}, \"required\": [\"city\"]}, \"strict\": false}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 768@3
