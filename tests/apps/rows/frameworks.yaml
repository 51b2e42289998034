- app: Vercel `ai`
  version: 6.0.347
  environment: vercel-ai
  npm: [ai@6.0.347, "@ai-sdk/openai@3.0.141", "@ai-sdk/deepseek@2.0.69", zod@4.6.7]
  example: vercel-ai
  command: [node, "{example}/app.js", "{url}/v1"]
  variants: [[], [--stream]]
  rows:
    - how: "with `@ai-sdk/openai` 3.0.141"
      arguments: [deepseek-v4-pro, --provider, chat]
      dialect: Chat
      contract: deepseek
      verdict: fail
      findings: [dropped reasoning_content]
      refused: true
      fix:
        text: use `@ai-sdk/deepseek` in place of `.chat()`
        arguments: [--provider, deepseek]
    - how: "with `@ai-sdk/openai` 3.0.141"
      arguments: [gpt-5.5, --provider, responses]
      dialect: Responses
      contract: openai-responses
      verdict: pass
    - how: "with `@ai-sdk/deepseek` 2.0.69"
      arguments: [deepseek-v4-pro, --provider, deepseek]
      dialect: Chat
      contract: deepseek
      verdict: pass

- app: llm
  version: "0.36"
  environment: llm
  pip: [llm==0.36, llm-anthropic==0.30]
  example: apps
  command: [llm, "Is Taipei warmer than Oslo?"]
  arguments: [--functions, "{example}/weather.py"]
  variants: [[--no-stream], []]
  rows:
    - command: [llm, openai, endpoint, "{url}/v1", "Is Taipei warmer than Oslo?"]
      arguments: [--model, deepseek-v4-pro]
      dialect: Chat
      contract: deepseek
      verdict: fail
      findings: [dropped reasoning_content]
      refused: true
      places: [null, Chat.execute]
    - command: [llm, openai, endpoint, "{url}/v1", "Is Taipei warmer than Oslo?"]
      arguments: [--model, deepseek-v4-pro, --responses]
      dialect: Responses
      contract: deepseek-responses
      verdict: fail
      findings: [dropped reasoning_text]
      places: [_SharedResponses._build_responses_input, _SharedResponses._build_responses_input]
      refused: true
    - how: resumed
      arguments: [--model, gpt-5.5]
      options: [--resume, 'llm --continue "And tomorrow?"']
      dialect: Responses
      contract: openai-responses
      verdict: fail
      findings: [dropped encrypted_content]
      only: with several reasoning items
    - how: with llm-anthropic 0.30, resumed
      arguments: [--model, claude-opus-5]
      options: [--resume, 'llm --continue "And tomorrow?"']
      dialect: Messages
      contract: anthropic
      verdict: pass

- app: CrewAI
  version: 1.15.44
  environment: crewai
  pip: ["crewai[anthropic,google-genai]==1.15.44"]
  example: apps
  command: [python, "{example}/on_crewai.py"]
  env:
    CREWAI_DISABLE_TELEMETRY: "true"
    CREWAI_DISABLE_VERSION_CHECK: "true"
    CREWAI_TRACING_ENABLED: "false"
    OTEL_SDK_DISABLED: "true"
  variants: [[], [--stream]]
  rows:
    - arguments: ["{url}/v1", deepseek/deepseek-v4-pro]
      dialect: Chat
      contract: deepseek
      verdict: fail
      findings: [dropped reasoning_content]
      places: [OpenAICompletion._handle_completion, OpenAICompletion._handle_streaming_completion]
      guard: &text_stays_lost "cured, but the text beside a call stays lost"
      refused: true
    - arguments: ["{url}/v1", openai/gpt-5.5, --responses]
      dialect: Responses
      contract: openai-responses
      verdict: fail
      findings: [dropped encrypted_content]
      places: [OpenAICompletion._handle_responses, OpenAICompletion._handle_streaming_responses]
      guard: *text_stays_lost
    - how: with `auto_chain_reasoning`
      arguments: ["{url}/v1", openai/gpt-5.5, --responses, --chain-reasoning]
      dialect: Responses
      contract: openai-responses
      verdict: fail
      findings: [order encrypted_content, pairing tool_calls]
      guard: *text_stays_lost
      refused: true
    - arguments: ["{url}", anthropic/claude-opus-5]
      dialect: Messages
      contract: anthropic
      verdict: fail
      findings: [dropped thinking]
      places: [AnthropicCompletion._handle_completion, null]
      guard: *text_stays_lost
    - arguments: ["{url}", gemini/gemini-3-pro-preview]
      dialect: Gemini
      contract: gemini
      verdict: pass
      findings: [dropped text (warning)]
      guard: "not cured: no state is lost"

- app: smolagents
  version: 1.26.0
  environment: smolagents
  pip: ["smolagents[openai]==1.26.0"]
  example: apps
  command: [python, "{example}/on_smolagents.py", "{url}/v1"]
  env: {HF_HUB_OFFLINE: "1", HF_HUB_DISABLE_TELEMETRY: "1"}
  variants: [[], [--stream]]
  rows:
    - arguments: [deepseek-v4-pro]
      dialect: Chat
      contract: deepseek
      verdict: fail
      findings: [parameter tool_choice]
      guard: "not cured: the fault is a parameter, and no state is lost"
      refused: true
    - how: with `tool_choice="auto"`
      arguments: [deepseek-v4-pro, --tool-choice, auto]
      dialect: Chat
      contract: deepseek
      verdict: fail
      findings: [dropped reasoning_content, added content (warning)]
      guard: "not cured: the calls come back as text, so no turn fits"

- app: Haystack
  version: 3.4.1
  environment: haystack
  pip: [haystack-ai==3.4.1]
  example: apps
  command: [python, "{example}/on_haystack.py", "{url}/v1", gpt-5.5]
  env: {HAYSTACK_TELEMETRY_ENABLED: "false"}
  variants: [[], [--stream]]
  rows:
    - dialect: Responses
      contract: openai-responses
      verdict: fail
      findings: [dropped encrypted_content, order items]
      only: (the first with several reasoning items, the second if text comes before a call)
      places: [_convert_response_to_chat_message, null]
      guard: "not cured: the order stays"

- app: Microsoft Agent Framework
  version: 1.23.0
  environment: agent-framework
  pip: [agent-framework-core==1.23.0, agent-framework-openai==1.17.0]
  example: apps
  command: [python, "{example}/on_agent_framework.py", "{url}/v1", gpt-5.5]
  env: {AGENT_FRAMEWORK_USER_AGENT_DISABLED: "true"}
  variants: [[], [--stream]]
  rows:
    - dialect: Responses
      contract: openai-responses
      verdict: pass
    - how: with `store=False`
      arguments: [--no-store]
      dialect: Responses
      contract: openai-responses
      verdict: fail
      findings: [order items]
      only: if text comes before a call
      guard: "not cured: no state is lost"
