# Coding agents. Each launcher in examples/agents gives its agent a scratch home and the model's URL.

- app: opencode
  version: 1.19.5
  npm: ["opencode-ai@1.19.5"]
  environment: opencode
  example: agents
  command: ["{example}/opencode.sh"]
  options: [--timeout, "140"] # it starts slowly in a new home
  rows:
    - &opencode-chat
      dialect: Chat
      contract: deepseek
      arguments: [--model, deepseek/deepseek-v4-pro, Hello]
      verdict: pass
    - <<: *opencode-chat
      how: resumed
      options: [--resume, "{example}/opencode.sh --model deepseek/deepseek-v4-pro --continue More"]
    - &opencode-responses
      dialect: Responses
      contract: openai-responses
      arguments: [--model, openai/gpt-5.5, Hello]
      verdict: pass
    - <<: *opencode-responses
      how: resumed
      options: [--resume, "{example}/opencode.sh --model openai/gpt-5.5 --continue More"]
    - &opencode-messages
      dialect: Messages
      contract: anthropic
      arguments: [--model, anthropic/claude-sonnet-4-6, --variant, high, Hello]
      verdict: pass
    - <<: *opencode-messages
      how: resumed
      options: [--resume, "{example}/opencode.sh --model anthropic/claude-sonnet-4-6 --variant high --continue More"]
    - &opencode-gemini
      dialect: Gemini
      contract: gemini
      arguments: [--model, google/gemini-3.8-flash, Hello]
      verdict: pass
    - <<: *opencode-gemini
      how: resumed
      options: [--resume, "{example}/opencode.sh --model google/gemini-3.8-flash --continue More"]
      findings: [dropped thoughtSignature (warning)]

- app: pi
  version: 0.73.1
  npm: ["@mariozechner/pi-coding-agent@0.73.1"]
  environment: pi
  example: agents
  command: ["{example}/pi.sh"]
  rows:
    - &pi-chat
      dialect: Chat
      contract: deepseek
      arguments: [--model, deepseek/deepseek-v4-pro, Hello]
      verdict: pass
    - <<: *pi-chat
      how: resumed
      options: [--resume, "{example}/pi.sh --model deepseek/deepseek-v4-pro --continue More"]
    - &pi-responses
      dialect: Responses
      contract: openai-responses
      arguments: [--model, openai/gpt-5.5, Hello]
      verdict: pass
    - <<: *pi-responses
      how: resumed
      options: [--resume, "{example}/pi.sh --model openai/gpt-5.5 --continue More"]
    - &pi-messages
      dialect: Messages
      contract: anthropic
      arguments: [--model, anthropic/claude-sonnet-4-6, Hello]
      verdict: fail
      findings: [dropped signature]
      only: if the thinking is empty
    - <<: *pi-messages
      how: resumed
      options: [--resume, "{example}/pi.sh --model anthropic/claude-sonnet-4-6 --continue More"]
    - &pi-gemini
      dialect: Gemini
      contract: gemini
      arguments: [--model, google/gemini-3.1-pro-preview, Hello]
      verdict: pass
    - <<: *pi-gemini
      how: resumed
      options: [--resume, "{example}/pi.sh --model google/gemini-3.1-pro-preview --continue More"]

- app: Codex
  version: 0.177.3
  npm: ["@openai/codex@0.177.3"]
  environment: codex
  example: agents
  command: ["{example}/codex.sh"]
  rows:
    - &codex-responses
      dialect: Responses
      contract: openai-responses
      arguments: [Hello]
      verdict: pass
    - <<: *codex-responses
      how: resumed
      options: [--resume, "{example}/codex.sh resume --last More"]

- app: Claude Code
  version: 2.1.358
  npm: ["@anthropic-ai/claude-code@2.1.358"]
  environment: claude
  example: agents
  command: ["{example}/claude.sh"]
  options: [--tool, Read]
  rows:
    - &claude-messages
      dialect: Messages
      contract: anthropic
      arguments: [Hello]
      verdict: pass
    - <<: *claude-messages
      how: resumed
      options: [--resume, "{example}/claude.sh --continue More"]

- app: Qwen Code
  version: 0.15.10
  npm: ["@qwen-code/qwen-code@0.15.10"]
  environment: qwen
  example: agents
  command: ["{example}/qwen.sh"]
  rows:
    - &qwen-chat
      dialect: Chat
      contract: deepseek
      arguments: [--model, deepseek-v4-pro, --prompt, Hello]
      verdict: fail
      findings: [altered reasoning_content]
      only: by trimming its white space
    - <<: *qwen-chat
      how: resumed
      options: [--resume, "{example}/qwen.sh --model deepseek-v4-pro --continue --prompt More"]

- app: Gemini CLI
  version: 0.72.0
  npm: ["@google/gemini-cli@0.72.0"]
  environment: gemini
  example: agents
  command: ["{example}/gemini.sh"]
  env: {AGENT_HOME: "{home}"} # its prompt lists the current folder, which a home in it would change
  rows:
    - &gemini-gemini
      dialect: Gemini
      contract: gemini
      arguments: [--prompt, Hello]
      verdict: pass
    - <<: *gemini-gemini
      how: resumed
      options: [--resume, "{example}/gemini.sh --resume latest --prompt More"]
      verdict: fail
      findings: [placeholder thoughtSignature, dropped thoughtSignature (warning)]
      guard: cured if no file came or went, since its prompt lists the folder
