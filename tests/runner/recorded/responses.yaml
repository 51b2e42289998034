version: 1
name: responses
dialect: responses
date: '2026-12-31'
source: hopreplay probe of Qwen/Qwen3-0.6B at http://localhost (vLLM 0.35.0)
hosts:
- api.openai.com
- '*.api.openai.com'
emits:
- reasoning_text
reads:
- reasoning_text
- summary
- reasoning_id
params:
  store: false
  include:
  - reasoning.encrypted_content
  reasoning:
    effort: medium
switches:
- models: ^gpt-[34]
  thinking: false
  params:
    store: false
- field: reasoning.effort
  value: none
  thinking: false
- field: reasoning.context
  value: all_turns
  earlier_turns: used
- field: reasoning.context
  models: ^gpt-5\.6
  earlier_turns: used
error_body:
  error:
    message: '{message}'
    type: invalid_request_error
    param: input
    code: null
rules:
- check: state_present
  message: Encrypted content is not supported. (parameter=input)
  values:
  - encrypted_content
  grade: B
  date: '2026-12-31'
  source: hopreplay probe of Qwen/Qwen3-0.6B at http://localhost (vLLM 0.35.0)
