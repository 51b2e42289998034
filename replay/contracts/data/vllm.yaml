# vLLM's OpenAI-compatible server. It answers 200 to missing reasoning and to broken pairing alike,
# so it has no rules: every loss here is silent.
version: 1
name: vllm
date: 2026-12
source: measured on the official wheels of vLLM 0.15.1 to 0.35.0
self_hosted: true
emits: [reasoning]
# The one name that every release since 0.11.1 reads. 0.16.0 to 0.21.0 drop `reasoning_content`.
reads: [reasoning]
# The chat template decides, and Qwen3's drops earlier turns on purpose.
earlier_turns: ignored
switches:
  # The model still thinks, but nothing is issued.
  - {field: include_reasoning, value: false, thinking: false}
  - {field: chat_template_kwargs.enable_thinking, value: false, thinking: false}
  - {field: chat_template_kwargs.enable_thinking, value: true, thinking: true}
  - {field: reasoning_effort, value: none, thinking: false}
error_body:
  error: {message: "{message}", type: BadRequestError, param: null, code: 400}
