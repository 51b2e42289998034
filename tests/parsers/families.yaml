# The families of docs/parsers.md: each one's markers, chat template and flags.
# `stops` end a turn, `special` tokens are left out of decoded text, and `markers` are kept in it.
# A family without a `template` has its encoder in vLLM itself.
Qwen3:
  <<: &qwen
    stops: [<|im_end|>]
    special: [<|im_start|>]
    markers: [<think>, </think>, <tool_call>, </tool_call>, <tool_response>, </tool_response>]
  template: Qwen-Qwen3-0.6B
  flags: --tool-call-parser hermes --reasoning-parser qwen3
Qwen3.5:
  <<: *qwen
  template: Qwen3.5-4B
  flags: --tool-call-parser qwen3_coder --reasoning-parser qwen3
DeepSeek-V3.1:
  <<: &deepseek
    start: <｜begin▁of▁sentence｜>
    stops: [<｜end▁of▁sentence｜>]
    markers:
      [<think>, </think>, <｜User｜>, <｜Assistant｜>, ｜DSML｜, <｜tool▁sep｜>,
       <｜tool▁calls▁begin｜>, <｜tool▁calls▁end｜>, <｜tool▁call▁begin｜>, <｜tool▁call▁end｜>,
       <｜tool▁output▁begin｜>, <｜tool▁output▁end｜>]
  template: deepseek-ai-DeepSeek-V3.1
  flags: --tool-call-parser deepseek_v31
DeepSeek-V3.2:
  <<: *deepseek
  flags: >-
    --tool-call-parser deepseek_v32 --reasoning-parser deepseek_v3 --tokenizer-mode deepseek_v32
    --default-chat-template-kwargs '{"thinking": true, "enable_thinking": true}'
DeepSeek-V4:
  <<: *deepseek
  since: 0.22.0
  flags: >-
    --tool-call-parser deepseek_v4 --reasoning-parser deepseek_v4 --tokenizer-mode deepseek_v4
    --default-chat-template-kwargs '{"thinking": true, "enable_thinking": true}'
GLM-4.6:
  <<: &glm
    stops: [<|observation|>, <|user|>, <|endoftext|>]
    special: ["[gMASK]", <sop>, <|system|>, <|assistant|>]
    markers:
      [<think>, </think>, <tool_call>, </tool_call>, <tool_response>, </tool_response>,
       <arg_key>, </arg_key>, <arg_value>, </arg_value>]
  template: GLM-4.6
  flags: --tool-call-parser glm45 --reasoning-parser glm45
GLM-4.7:
  <<: *glm
  template: GLM-4.7-Flash
  flags: --tool-call-parser glm47 --reasoning-parser glm45
Kimi-K2:
  stops: [<|im_end|>]
  special: [<|im_system|>, <|im_user|>, <|im_assistant|>, <|im_middle|>]
  markers:
    [<think>, </think>, <|tool_calls_section_begin|>, <|tool_calls_section_end|>,
     <|tool_call_begin|>, <|tool_call_argument_begin|>, <|tool_call_end|>]
  template: moonshotai-Kimi-K2
  flags: --tool-call-parser kimi_k2 --chat-template-content-format string
MiniMax-M2:
  start: "]~!b["
  stops: ["[e~["]
  special: ["]~b]"]
  markers: [<think>, </think>, "<minimax:tool_call>", "</minimax:tool_call>"]
  template: MiniMax-M2
  flags: --tool-call-parser minimax_m2 --reasoning-parser minimax_m2
Ministral-3:
  start: <s>
  stops: [</s>]
  special:
    ["[SYSTEM_PROMPT]", "[/SYSTEM_PROMPT]", "[INST]", "[/INST]", "[THINK]", "[/THINK]",
     "[AVAILABLE_TOOLS]", "[/AVAILABLE_TOOLS]", "[TOOL_CALLS]", "[ARGS]",
     "[TOOL_RESULTS]", "[/TOOL_RESULTS]"]
  template: mistralai-Ministral-3-14B-Reasoning-2512
  flags: --tool-call-parser mistral
