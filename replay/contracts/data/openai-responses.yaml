version: 1
name: openai-responses
dialect: responses
date: 2026-12
source: https://developers.openai.com/api/docs/guides/reasoning
hosts: [api.openai.com]
models: ^(o\d|gpt-)
emits: [encrypted_content, summary]
reads: [encrypted_content, reasoning_id]
ignores: [summary]
trace: hidden
params: {store: false, include: [reasoning.encrypted_content]}
