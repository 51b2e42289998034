# GLM on Cerebras, which takes its reasoning back in <think> tags.
version: 1
extends: cerebras
models: ^zai-glm-
reads: [content, reasoning]
