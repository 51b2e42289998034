version: 1
steps:
  - user: Hello
  - assistant:
      content: Hello.
      usage: {prompt_tokens: 190000, completion_tokens: 900, reasoning_tokens: 800}
