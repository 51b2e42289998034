version: 1
entries:
  app: &app
    command: [python, app.py]
    env: {GATEWAY_URL: "{taps.outbound}/v1", CHECKPOINTS: "{tmp}/graph.db", LANGSMITH_TRACING_V2: "false"}
    model: deepseek-v4-pro
    contract: deepseek
    services:
      litellm:
        command: [litellm, --config, litellm.yaml, --host, 127.0.0.1, --port, "{ports.litellm}"]
        health: /health/liveliness
        env: {UPSTREAM: "{taps.gateway}", LITELLM_MODE: PRODUCTION, # no .env file, no calls home:
              LITELLM_TELEMETRY_DISABLED: "true", LITELLM_LOCAL_MODEL_COST_MAP: "True",
              LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True", LITELLM_LOCAL_AUTOROUTER_PRESETS: "True"}
    hops:
      - name: checkpoint
        sql:
          url: sqlite:///{tmp}/graph.db
          query: SELECT checkpoint FROM checkpoints WHERE thread_id = :conversation ORDER BY checkpoint_id DESC LIMIT 1
      - {name: outbound, tap: {to: "http://127.0.0.1:{ports.litellm}"}}
      - {name: gateway, tap: {}}

  fixed: {<<: *app, command: [python, app.py, --fixed]}
