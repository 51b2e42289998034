# llama.cpp's server. It has no host of its own, so it holds only where it is named.
version: 1
name: llama.cpp
date: 2026-12
source: https://github.com/ggml-org/llama.cpp/blob/master/tools/server/README.md
self_hosted: true
emits: [reasoning_content]
reads: [reasoning_content]
# `--reasoning-preserve` and the chat template decide.
earlier_turns: ignored
switches:
  - {field: chat_template_kwargs.enable_thinking, value: false, thinking: false}
