# One entry for each library, and one for each fix. `python` is whichever is on PATH.
version: 1
entries:
  openai: &client
    command: [python, on_openai.py]
    env:
      BASE_URL: "{taps.outbound}/v1"
      # No calls home: tracing, and Pydantic AI's version check.
      LANGSMITH_TRACING_V2: "false"
      OPENAI_AGENTS_DISABLE_TRACING: "true"
      DO_NOT_TRACK: "1"
    model: deepseek-v4-pro
    contract: deepseek
    concurrency: 2
    hops:
      - {name: sdk, probe: true} # the reply, as the library parsed it
      - {name: memory, probe: true} # the history, in the library's own objects
      - {name: outbound, tap: {}}

  langchain-openai: {<<: *client, command: [python, on_langchain.py, --openai]}
  langchain-deepseek: {<<: *client, command: [python, on_langchain.py]}
  langchain-fixed: {<<: *client, command: [python, on_langchain.py, --fixed]}

  langgraph: {<<: *client, command: [python, on_langgraph.py]}
  langgraph-fixed: {<<: *client, command: [python, on_langgraph.py, --fixed]}

  llama-index: {<<: *client, command: [python, on_llama_index.py]}
  llama-index-fixed: {<<: *client, command: [python, on_llama_index.py, --fixed]}

  pydantic-ai: {<<: *client, command: [python, on_pydantic_ai.py]}
  pydantic-ai-1-fixed: {<<: *client, command: [python, on_pydantic_ai_1_fixed.py]}

  openai-agents: &agents {<<: *client, command: [python, on_openai_agents.py]}
  openai-agents-alias: &alias {<<: *agents, model: house-model}
  openai-agents-alias-fixed: {<<: *alias, command: [python, on_openai_agents.py, --fixed]}
