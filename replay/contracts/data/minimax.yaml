# MiniMax. `content` means <think> tags in the text. No refusal is known.
version: 1
name: minimax
date: 2026-12
source: https://platform.minimax.io/docs/api-reference/text-openai-api
hosts: [api.minimax.io, api.minimaxi.com]
models: ^MiniMax-M[^:]*$
emits: [content]
# With `reasoning_split: true`, the text is issued as `reasoning_details`.
reads: [content, reasoning_details]
