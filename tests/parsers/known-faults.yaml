# What the survey must find. Each fault was first seen by another harness, and is model-labelled.
# `says` is part of the finding's sentence. The route is `chat` unless one is named.
faults:
  - {families: [DeepSeek-V3.1], in: [0.16.0, 0.22.0, 0.36.0], says: not one JSON object}
  - {families: [GLM-4.7], in: [0.22.0], scenario: no-arguments, says: A call is lost}
  - {families: [GLM-4.6, GLM-4.7], in: [0.16.0], says: not one JSON object}
  - {families: [Qwen3, GLM-4.6], in: [0.16.0, 0.22.0], scenario: later-turns, says: lands in the content}
  - {families: [Qwen3], in: [0.16.0], scenario: no-arguments, says: an empty text}
  - {families: [MiniMax-M2], in: [0.16.0, 0.22.0], says: white space}
  - {families: [MiniMax-M2], in: [0.16.0], scenario: lookalike-strings, says: another type}
  - {families: [DeepSeek-V3.2], in: [0.16.0], says: becomes a string}
  - {families: [DeepSeek-V3.2, DeepSeek-V4], in: [0.16.0, 0.22.0], route: responses, says: lands in the content}
  - {families: [Kimi-K2], in: [0.22.0], route: responses, says: not one JSON object}
  - {families: [Qwen3, GLM-4.7, MiniMax-M2], in: [0.16.0], route: responses, says: comes as text}
  - {families: [Qwen3, GLM-4.7, MiniMax-M2], in: [0.16.0], route: responses, says: splits the turn}
  - {families: [Qwen3, GLM-4.7], in: [0.16.0, 0.22.0], scenario: cut-call, says: reported as whole}
  - {families: [Kimi-K2], in: [0.36.0], scenario: cut-call, route: messages, says: The server fails}
  - {families: [Ministral-3], in: [0.22.0, 0.36.0], scenario: cut-call, route: messages, says: The server fails}
clean:
  0.36.0: [Qwen3, Qwen3.5, DeepSeek-V3.2, DeepSeek-V4, GLM-4.6, GLM-4.7, MiniMax-M2]
