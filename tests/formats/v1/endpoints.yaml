version: 1
entries:
  own:
    url: http://127.0.0.1:8000/v1
    model: own-1
    contract: contract.yaml
    timeout: 30
    concurrency: 2
    proof: true
    provenance: {engine: a script, build: 1.10}
    params: {seed: 1}
    sends: reasoning
    retries: 0
  hosted:
    url: https://api.example.test
    key_env: SAMPLE_API_KEY
    model: claude-opus-5-5
    contract: anthropic
  boxed:
    model: m
    contract: vllm
    container:
      image: vllm/vllm-openai:v0.22.0
      args: [m, --max-model-len, 4096]
      gpus: [0, 1]
      shm_size: 8g
      cache: models
      pass_env: [NO_PROXY]
      volumes: ["./templates:/templates:ro"]
      port: 8001
      env: {VLLM_LOGGING_LEVEL: INFO}
      health: /ping
      start_timeout: 60
  boxed-short:
    model: m
    contract: vllm
    container: {image: vllm/vllm-openai:v0.22.0, args: m --port 8002, gpus: none, cache: none}
  started:
    model: m
    contract: vllm
    process:
      command: serve-{version} --port {port}
      port: 8003
      version: 0.22.0
      env: {MODE: test}
      health: /health
      start_timeout: 60
  started-short:
    model: m
    contract: vllm
    process: [serve, --port, "{port}"]
  chain:
    command: python app.py
    upstream: own
    speaks: vllm
    env: {APP_BASE_URL: "{taps.outbound}", DEBUG: true}
    listen_on: 127.0.0.1
    reach_at: localhost
    services:
      gateway:
        command: [python, gateway.py]
        env: {UPSTREAM: "{taps.gateway}"}
        port: 4000
        health: /health
        ready: python ready.py
        start_timeout: 10
      migrate: {command: python migrate.py, once: true}
      queue: python queue.py
    hops:
      - {name: memory, probe: true, layer: memory}
      - name: database
        sql: {url: "sqlite:///app.db", query: "select * from messages where id = :conversation"}
        wait: 1
      - {name: queue, command: python dump.py}
      - {name: audit, log: {path: audit.jsonl, where: {event: sent}, key: data.messages}}
      - {name: trace, log: trace.jsonl}
      - {name: outbound, tap: {to: "http://127.0.0.1:4000"}}
      - {name: gateway, tap: {listen: 9100}}
  called:
    callable: app.py:run
    upstream: own
    hops: [{name: outbound, tap: true}]
  web:
    upstream: own
    hops: [{name: outbound, tap: null}]
    http:
      start: {url: "http://127.0.0.1:3000/new", conversation: id}
      turn:
        url: http://127.0.0.1:3000/chat
        method: PUT
        headers: {x-user: sample}
        json: {text: "{user}"}
