# Z.ai's coding endpoint, where `clear_thinking` is false unless it is given.
version: 1
extends: glm
hosts: [api.z.ai/api/coding, open.bigmodel.cn/api/coding]
earlier_turns: used
