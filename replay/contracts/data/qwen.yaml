# Qwen on Alibaba's Model Studio. No refusal is known, so every loss here is silent.
version: 1
name: qwen
date: 2026-12
source: https://www.alibabacloud.com/help/en/model-studio/deep-thinking
hosts:
  - dashscope*.aliyuncs.com/compatible-mode
  - "*.dashscope.aliyuncs.com"
  - "*.maas.aliyuncs.com/compatible-mode"
  - "*.maas.qwencloudapi.com"
# Not the open models, whose names say nothing of who serves them.
models: ^qwen[\d.]*-(plus|max|flash|turbo)
emits: [reasoning_content]
reads: [reasoning_content]
params: {enable_thinking: true}
switches:
  - {field: enable_thinking, value: false, thinking: false}
  - {field: preserve_thinking, value: true, models: 'qwen(3\.[6-9]|[4-9])', earlier_turns: used}
