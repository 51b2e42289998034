# OpenAI, over Chat Completions. No field carries reasoning in either direction, so none is lost.
version: 1
name: openai
date: 2026-12
source: openai 3.76.1
hosts: [api.openai.com, "*.api.openai.com"]
shared_hosts:
  - "*.openai.azure.com"
  - "*.services.ai.azure.com"
  - "*.cognitiveservices.azure.com"
  - "*.api.cognitive.microsoft.com"
  - "*.openai.azure.us"
  - "*.openai.azure.cn"
  - "*.cognitiveservices.azure.us"
  - "*.cognitiveservices.azure.cn"
  - "*.services.ai.azure.us"
  - "*.api.cognitive.microsoft.us"
  - aiplatform.googleapis.com
  - "*-aiplatform.googleapis.com"
  - aiplatform.*.rep.googleapis.com
  - bedrock-mantle.*.api.aws
  - bedrock-runtime*.amazonaws.com
  - bedrock-runtime*.amazonaws.com.cn
  - bedrock-runtime*.amazonaws.eu
  - bedrock-runtime*.api.aws
  - bedrock-runtime*.api.amazonwebservices.com.cn
  - bedrock-runtime*.api.amazonwebservices.eu
  - "*.bedrock-runtime.*.vpce.amazonaws.com"
models: ^(o\d|gpt-(\d|daybreak|rosalind|audio)|chatgpt-|codex-mini|computer-use-)
emits: []
reads: []
trace: hidden
switches:
  - {models: '^(chat)?gpt-([34]|audio)', thinking: false}
  - {field: reasoning_effort, value: none, thinking: false}
error_body:
  error: {message: "{message}", type: invalid_request_error, param: null, code: null}
rules:
  - check: empty_message
    message: "Invalid value for 'content': expected a string, got null."
    match: expected a string, got null
    beside: [content]
    grade: B
    date: 2026-12
    source: https://github.com/vercel/ai/issues/13744, https://github.com/docker/docker-agent/issues/63
  # The wording is ours. The default effort varies, so only one that is given counts.
  - check: parameter
    field: reasoning_effort
    values: [minimal, low, medium, high, xhigh, max]
    when: [tools]
    models: '^gpt-(5\.[46]|6)(?!\d)'
    message: Function tools with reasoning_effort are not supported
    grade: B
    date: 2026-12
    source: pydantic-ai-slim 2.82.0
wordings:
  # The spelling is the endpoint's.
  - match: must be a response to a preceeding message
    check: stray_result
    source: quoted in many public reports and clients
  - match: tool_call_ids did not have response messages
    check: missing_result
    source: quoted in many public reports and clients
