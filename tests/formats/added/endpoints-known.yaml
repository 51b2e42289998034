version: 1
entries:
  app:
    command: [python, app.py]
    model: m
    contract: [deepseek, vllm]
    hops: [{name: outbound, tap: {}}]
    known:
      - kind: dropped
        hop: outbound
        field: reasoning
        scenario: improvised
        contract: vllm
        reason: The SDK drops it until its next release
