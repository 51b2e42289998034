# DeepSeek R1, which `deepseek-reasoner` meant until August 2025. It refused what V4 requires.
version: 1
name: deepseek-r1
date: 2025-01
source: https://api-docs.deepseek.com/guides/reasoning_model
hosts: [api.deepseek.com]
models: ^deepseek-(reasoner|r1$)
until: 2025-08-20
emits: [reasoning_content]
reads: []
error_body:
  error: {message: "{message}", type: invalid_request_error, param: null, code: invalid_request_error}
# Only the words under `match` are confirmed. The rest of each message is ours.
rules:
  - check: state_present
    values: [reasoning_content]
    message: The reasoning_content is an intermediate result for display purposes only.
    match: intermediate result for display purposes only
    grade: A
    date: 2025-01
    source: https://api-docs.deepseek.com/guides/reasoning_model
  - check: successive_roles
    values: [user, assistant]
    message: deepseek-reasoner does not support successive user or assistant messages.
    match: does not support successive user or assistant messages
    grade: B
    date: 2025-01
    source: https://github.com/deepseek-ai/DeepSeek-R1/issues/21
