# `python` is the first on PATH, so the environment decides which LiteLLM is tried.
version: 1
entries:
  # An endpoint that emits and reads `reasoning_content`.
  deepseek: &chain
    command: python client.py {taps.outbound}/v1
    model: example-model
    contract: deepseek
    env:
      LITELLM_MODE: PRODUCTION # read no .env file
      LITELLM_LOCAL_MODEL_COST_MAP: "True" # these five would be downloaded
      LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True"
      LITELLM_LOCAL_AUTOROUTER_PRESETS: "True"
      LITELLM_LOCAL_BLOG_POSTS: "True"
      LITELLM_LOCAL_POLICY_TEMPLATES: "True"
    hops:
      - {name: sdk, probe: true}
      - {name: memory, probe: true}
      - {name: outbound, tap: {}}

  # One that emits and reads `reasoning`.
  vllm: {<<: *chain, contract: vllm}

  # The `openai` provider leaves `reasoning_content` on the message.
  deepseek-fixed:
    <<: *chain
    command: python client.py {taps.outbound}/v1 --provider openai

  # The client gives the field the name that the endpoint reads.
  vllm-fixed:
    <<: *chain
    contract: vllm
    command: python client.py {taps.outbound}/v1 --rename
