# DeepSeek V3.1 and V3.2-Exp. A request with tools ran on `deepseek-chat`, which does not think.
version: 1
extends: deepseek
date: 2025-08
source: https://api-docs.deepseek.com/quick_start/pricing
models: ^deepseek-(reasoner|chat)
until: 2025-11
earlier_turns: ignored
switches:
  - {field: tools.0.type, value: function, thinking: false}
  - {models: ^deepseek-chat, thinking: false}
stand_in: null
remove: [state_missing, parameter]
