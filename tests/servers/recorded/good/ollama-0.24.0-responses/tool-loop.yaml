version: 1
metadata:
  hopreplay:
    version: 1
    entry: ollama-0.24.0-responses
    source: live
    direct: true
    provenance:
      model: tiny
      contract: openai-responses
      endpoint: http://localhost
      ollama_version: 0.24.0
      launch_arguments:
      - installed/ollama-0.24.0/bin/ollama
      - serve
      chat_template_hash: sha256:dd128f948dbb9bb6
      capabilities:
      - completion
      - thinking
      - tools
      model_digest: sha256:b3b646efba561e17
      weights: trained on the scenarios
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: tool-loop
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data, so I will call the tool.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The tool gave both the temperature and the sky, which is all that was asked.", "content": "It is 24 °C and raining."}}]}
    proof: unavailable
    proofs: []
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:27781/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "input": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"resp_761316","object":"response","created_at":1798355624,"completed_at":1798355624,"status":"completed","incomplete_details":null,"model":"tiny","previous_response_id":null,"instructions":null,"output":[{"id":"rs_resp_761316","type":"reasoning","summary":[{"type":"summary_text","text":"Let me think. I need live data, so I will call the tool.\n"}],"encrypted_content":"Let me think. I need live data, so I will call the tool.\n"},{"id":"fc_resp_761316_0","type":"function_call","status":"completed","call_id":"call_rij2f67b","name":"get_weather","arguments":"{\"city\":\"Taipei\"}"}],"error":null,"tools":[{"type":"function","name":"get_weather","description":"Current weather of a city","strict":false,"parameters":{"properties":{"city":{"type":"string"}},"required":["city"],"type":"object"}}],"tool_choice":"auto","truncation":"disabled","parallel_tool_calls":true,"text":{"format":{"type":"text"}},"top_p":1,"presence_penalty":0,"frequency_penalty":0,"top_logprobs":0,"temperature":1,"reasoning":{"effort":"medium"},"usage":{"input_tokens":25,"output_tokens":44,"total_tokens":69,"input_tokens_details":{"cached_tokens":0},"output_tokens_details":{"reasoning_tokens":0}},"max_output_tokens":null,"max_tool_calls":null,"store":false,"background":false,"service_tier":"default","metadata":{},"safety_identifier":null,"prompt_cache_key":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000673
      ended: 0.675438
      chunks: 1352@659
- request:
    method: POST
    uri: http://127.0.0.1:27781/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "input": [{"role": "user", "content": "What is the weather in Taipei?"}, {"id": "rs_resp_761316", "type": "reasoning", "summary": [{"type": "summary_text", "text": "Let me think. I need live data, so I will call the tool.\n"}], "encrypted_content": "Let me think. I need live data, so I will call the tool.\n"}, {"id": "fc_resp_761316_0", "type": "function_call", "status": "completed", "call_id": "call_rij2f67b", "name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, {"type": "function_call_output", "call_id": "call_rij2f67b", "output": "24 °C, rain"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"resp_576441","object":"response","created_at":1798355624,"completed_at":1798355624,"status":"completed","incomplete_details":null,"model":"tiny","previous_response_id":null,"instructions":null,"output":[{"id":"rs_resp_576441","type":"reasoning","summary":[{"type":"summary_text","text":"Let me think. I should check that once more.\n"}],"encrypted_content":"Let me think. I should check that once more.\n"},{"id":"fc_resp_576441_0","type":"function_call","status":"completed","call_id":"call_azkdntj2","name":"get_weather","arguments":"{\"city\":\"Taipei\"}"}],"error":null,"tools":[{"type":"function","name":"get_weather","description":"Current weather of a city","strict":false,"parameters":{"properties":{"city":{"type":"string"}},"required":["city"],"type":"object"}}],"tool_choice":"auto","truncation":"disabled","parallel_tool_calls":true,"text":{"format":{"type":"text"}},"top_p":1,"presence_penalty":0,"frequency_penalty":0,"top_logprobs":0,"temperature":1,"reasoning":{"effort":"medium"},"usage":{"input_tokens":83,"output_tokens":39,"total_tokens":122,"input_tokens_details":{"cached_tokens":0},"output_tokens_details":{"reasoning_tokens":0}},"max_output_tokens":null,"max_tool_calls":null,"store":false,"background":false,"service_tier":"default","metadata":{},"safety_identifier":null,"prompt_cache_key":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.676629
      ended: 0.791169
      chunks: 1329@112
- request:
    method: POST
    uri: http://127.0.0.1:27781/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "input": [{"role": "user", "content": "What is the weather in Taipei?"}, {"id": "rs_resp_761316", "type": "reasoning", "summary": [{"type": "summary_text", "text": "Let me think. I need live data, so I will call the tool.\n"}], "encrypted_content": "Let me think. I need live data, so I will call the tool.\n"}, {"id": "fc_resp_761316_0", "type": "function_call", "status": "completed", "call_id": "call_rij2f67b", "name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, {"type": "function_call_output", "call_id": "call_rij2f67b", "output": "24 °C, rain"}, {"id": "rs_resp_576441", "type": "reasoning", "summary": [{"type": "summary_text", "text": "Let me think. I should check that once more.\n"}], "encrypted_content": "Let me think. I should check that once more.\n"}, {"id": "fc_resp_576441_0", "type": "function_call", "status": "completed", "call_id": "call_azkdntj2", "name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, {"type": "function_call_output", "call_id": "call_azkdntj2", "output": "24 °C, rain"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"resp_127929","object":"response","created_at":1798355624,"completed_at":1798355624,"status":"completed","incomplete_details":null,"model":"tiny","previous_response_id":null,"instructions":null,"output":[{"id":"rs_resp_127929","type":"reasoning","summary":[{"type":"summary_text","text":"Okay. The tool gave both the temperature and the sky, which is all that was asked.\n"}],"encrypted_content":"Okay. The tool gave both the temperature and the sky, which is all that was asked.\n"},{"id":"msg_236183","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"It is 24 °C and raining.","annotations":[],"logprobs":[]}]}],"error":null,"tools":[{"type":"function","name":"get_weather","description":"Current weather of a city","strict":false,"parameters":{"properties":{"city":{"type":"string"}},"required":["city"],"type":"object"}}],"tool_choice":"auto","truncation":"disabled","parallel_tool_calls":true,"text":{"format":{"type":"text"}},"top_p":1,"presence_penalty":0,"frequency_penalty":0,"top_logprobs":0,"temperature":1,"reasoning":{"effort":"medium"},"usage":{"input_tokens":136,"output_tokens":34,"total_tokens":170,"input_tokens_details":{"cached_tokens":0},"output_tokens_details":{"reasoning_tokens":0}},"max_output_tokens":null,"max_tool_calls":null,"store":false,"background":false,"service_tier":"default","metadata":{},"safety_identifier":null,"prompt_cache_key":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.792023
      ended: 0.883249
      chunks: 1431@82
