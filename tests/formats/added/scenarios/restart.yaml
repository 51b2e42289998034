version: 1
steps:
  - user: Where is order 7?
  - assistant: {reasoning: I know this one., content: It has shipped.}
  - restart: true
  - user: And order 8?
  - assistant: {content: So has that.}
