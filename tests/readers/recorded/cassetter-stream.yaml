version: 1
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18765/plain/v1/chat/completions
    headers:
      accept:
      - "*/*"
      accept-encoding:
      - gzip, deflate, br, zstd
      connection:
      - keep-alive
      content-length:
      - "77"
      content-type:
      - application/json
      host:
      - 127.0.0.1:18765
      user-agent:
      - python-httpx/0.29.0
    body:
      type: json
      content:
        model: m
        stream: true
        messages:
        - role: user
          content: Weather?
  response:
    status: 200
    headers:
      connection:
      - keep-alive
      content-type:
      - text/event-stream
      keep-alive:
      - timeout=5
      transfer-encoding:
      - chunked
    body:
      type: text
      content: |+
        data: {"choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning_content":"I need the weather in 台北.","tool_calls":[{"id":"call_1","type":"function","function":{"name":"weather","arguments":"{}"}}]},"finish_reason":"tool_calls"}]}
        
        data: [DONE]
        
  recorded_at: 2026-12-26T08:52:43.554129+00:00
- request:
    method: POST
    uri: http://127.0.0.1:18765/plain/v1/chat/completions
    headers:
      accept:
      - "*/*"
      accept-encoding:
      - gzip, deflate, br, zstd
      connection:
      - keep-alive
      content-length:
      - "305"
      content-type:
      - application/json
      host:
      - 127.0.0.1:18765
      user-agent:
      - python-httpx/0.29.0
    body:
      type: json
      content:
        model: m
        stream: true
        messages:
        - role: user
          content: Weather?
        - role: assistant
          content: ""
          reasoning_content: I need the weather
          tool_calls:
          - id: call_1
            type: function
            function:
              name: weather
              arguments: "{}"
        - role: tool
          tool_call_id: call_1
          content: rain
  response:
    status: 200
    headers:
      connection:
      - keep-alive
      content-type:
      - text/event-stream
      keep-alive:
      - timeout=5
      transfer-encoding:
      - chunked
    body:
      type: text
      content: |+
        data: {"choices":[{"index":0,"delta":{"role":"assistant","content":"Rain."},"finish_reason":"stop"}]}
        
        data: [DONE]
        
  recorded_at: 2026-12-26T08:52:43.581903+00:00
