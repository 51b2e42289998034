# Mistral. `thinking` is a chunk of `content`.
version: 1
name: mistral
date: 2026-12
source: mistralai 3.12.0
hosts: [api.mistral.ai, api.*.mistral.ai]
# The API's names end in a version. Those of the open weights say nothing of who serves them.
models: '^(?!.*(instruct|reasoning))(labs-|open-)?[a-z]+[sx]tral-(([\w.-]+-)?(latest|[\d.]+)|medium|vibe-.*)$'
emits: [thinking]
reads: [thinking]
params: {reasoning_effort: high}
switches:
  - {field: reasoning_effort, value: none, thinking: false}
rules:
  - check: state_present
    values: [reasoning_content]
    status: 422
    message: extra_forbidden
    beside: [reasoning_content, assistant]
    error_body:
      object: error
      message:
        detail: [{type: "{message}", loc: [body, messages, "{index}", assistant, "{field}"]}]
    grade: B
    date: 2026-12
    source: https://github.com/BerriAI/litellm/issues/30835
wordings:
  - match: but must be a-z, A-Z, 0-9, with a length of 9
    check: foreign_id
    source: https://github.com/BibekBhusal0/zen-custom-js/pull/7
