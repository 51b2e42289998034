# Z.ai's GLM. No refusal is known, so every loss here is silent.
version: 1
name: glm
date: 2026-12
source: https://docs.z.ai/guides/capabilities/thinking-mode
hosts: [api.z.ai, open.bigmodel.cn]
models: ^glm-[^:]*$
emits: [reasoning_content]
reads: [reasoning_content]
params: {thinking: {type: enabled}}
switches:
  - {field: thinking.type, value: disabled, thinking: false}
  - {field: thinking.clear_thinking, value: false, earlier_turns: used}
  - {field: thinking.clear_thinking, value: true, earlier_turns: ignored}
