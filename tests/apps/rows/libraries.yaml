# The clients in examples/frameworks. tests/chains/test_frameworks.py also finds each one's hop.
- &library
  app: openai
  version: 3.76.1
  environment: openai
  pip: [openai==3.76.1]
  example: frameworks
  command: [python, "{example}/on_openai.py"]
  env: {LANGSMITH_TRACING_V2: "false", OPENAI_AGENTS_DISABLE_TRACING: "true"}
  variants: [[], [--stream]]
  rows:
    - &kept {dialect: Chat, contract: deepseek, verdict: pass}

- &langchain
  <<: *library
  app: langchain-deepseek
  version: 1.2.1
  environment: langchain
  pip:
    - langchain-openai==1.8.11
    - langchain-deepseek==1.2.1
    - langgraph==1.3.6
    - langgraph-checkpoint-sqlite==3.1.2
  command: [python, "{example}/on_langchain.py"]
  rows:
    - &dropped
      <<: *kept
      verdict: fail
      findings: [dropped reasoning_content]
      refused: true
      places: [_convert_message_to_dict, _convert_message_to_dict]
      fix:
        text: "[subclass `ChatDeepSeek`](../examples/frameworks/deepseek_fix.py)"
        arguments: [--fixed]

- <<: *langchain
  app: langchain-openai
  version: 1.8.11
  command: [python, "{example}/on_langchain.py", --openai]
  rows:
    - <<: *dropped
      places: [_convert_dict_to_message, _convert_delta_to_message_chunk]
      fix:
        text: "use [a subclass of `ChatDeepSeek`](../examples/frameworks/deepseek_fix.py)"
        command: [python, "{example}/on_langchain.py", --fixed]

- <<: *langchain
  app: LangGraph with langchain-deepseek
  version: 1.3.6
  command: [python, "{example}/on_langgraph.py"]

- <<: *library
  app: llama-index-llms-deepseek
  version: 0.4.1
  environment: llama-index
  pip: [llama-index-llms-deepseek==0.4.1, llama-index-llms-openai==0.8.4, llama-index-core==0.14.26]
  command: [python, "{example}/on_llama_index.py"]
  rows:
    - <<: *dropped
      places: [to_openai_message_dict, to_openai_message_dict]
      fix:
        text: "[map the messages yourself](../examples/frameworks/on_llama_index.py), and pass them in `extra_body`"
        arguments: [--fixed]

- &pydantic
  <<: *library
  app: pydantic-ai
  version: 2.82.0
  environment: pydantic-ai-2
  pip: ["pydantic-ai-slim[openai]==2.82.0"]
  command: [python, "{example}/on_pydantic_ai.py"]

- <<: *pydantic
  version: 1.10.0
  environment: pydantic-ai-1
  # It fails on import with opentelemetry-api 1.46.2.
  pip: ["pydantic-ai-slim[openai]==1.10.0", opentelemetry-api==1.38.0]
  rows:
    - <<: *dropped
      findings: [moved reasoning_content]
      places: [OpenAIChatModel._map_messages, OpenAIChatModel._map_messages]
      fix:
        text: "upgrade, or [override `_map_messages`](../examples/frameworks/on_pydantic_ai_1_fixed.py)"
        command: [python, "{example}/on_pydantic_ai_1_fixed.py"]

- <<: *library
  app: openai-agents
  version: 0.28.0
  environment: openai-agents
  pip: [openai-agents==0.28.0]
  command: [python, "{example}/on_openai_agents.py"]
  rows:
    - &agents
      <<: *dropped
      only: if it is empty
      places: [null, null]
      fix:
        text: "[wrap `items_to_messages`](../examples/frameworks/on_openai_agents.py)"
        arguments: [--fixed]
    - <<: *agents
      how: with a model alias
      only: ""
      places: [Converter.items_to_messages, Converter.items_to_messages]
      env: {MODEL: house-model}
      options: [--contract, deepseek]
