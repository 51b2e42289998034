version: 1
name: messages
dialect: messages
date: '2026-12-31'
source: hopreplay probe of Qwen/Qwen3-0.6B at http://localhost (vLLM 0.35.0)
hosts:
- api.anthropic.com
- aws-external-anthropic.*.api.aws
- aiplatform.googleapis.com
- '*-aiplatform.googleapis.com'
- aiplatform.*.rep.googleapis.com
- '*.openai.azure.com/anthropic'
- '*.services.ai.azure.com/anthropic'
- '*.cognitiveservices.azure.com/anthropic'
emits:
- thinking
- signature
reads:
- thinking
- signature
- redacted_thinking
- compaction
params:
  thinking:
    type: adaptive
switches:
- field: tool_choice.type
  value: any
  thinking: false
- field: tool_choice.type
  value: tool
  thinking: false
- field: thinking.type
  value: disabled
  thinking: false
- field: thinking.type
  models: claude-([a-z]+-)?[34](?!\d)
  thinking: false
- models: claude-(3|4-[a-z]|[a-z]+-4(?![-.][6-9](?!\d)))
  params:
    thinking:
      type: enabled
      budget_tokens: 4096
- models: claude-(opus-4[-.][5-9]|sonnet-4[-.][6-9]|[a-z]+-[5-9])(?!\d)
  earlier_turns: used
error_body:
  type: error
  error:
    type: invalid_request_error
    message: '{message}'
  request_id: req_scripted
