# SGLang. It has no host of its own, so it holds only where it is named.
version: 1
name: sglang
date: 2026-12
source: sglang 1.0.1
self_hosted: true
emits: [reasoning_content]
reads: [reasoning_content, reasoning]
switches:
  # The text is then part of `content`.
  - {field: separate_reasoning, value: false, thinking: false}
  - {field: chat_template_kwargs.enable_thinking, value: false, thinking: false}
  - {field: chat_template_kwargs.enable_thinking, value: true, thinking: true}
  - {field: chat_template_kwargs.thinking, value: false, thinking: false}
  - {field: chat_template_kwargs.thinking, value: true, thinking: true}
  - {field: reasoning_effort, value: none, thinking: false}
