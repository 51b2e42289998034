version: 1
description: With no tools, only the reasoning parser has work to do.
entries: [bare]
steps:
  - user: Good morning.
  - assistant: {reasoning: A greeting needs no tool., content: Hello.}
