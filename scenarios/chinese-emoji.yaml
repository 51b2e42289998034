version: 1
description: Multi-byte text, a joined emoji and a Unicode line separator survive every hop.
stream: both
tools:
  - name: find_restaurant
    description: 搜尋今晚還有空位的餐廳
    parameters:
      type: object
      properties: {area: {type: string}, guests: {type: integer}}
      required: [area, guests]
steps:
  - user: 請幫我查臺南中西區今晚還有四人空位的餐廳 🍜
  - assistant:
      # U+200D joins the family into one emoji. U+2028 ends a line for Python's splitlines(),
      # and not for a stream of server-sent events.
      reasoning: "四位用餐，可能是一家人 👨\u200D👩\u200D👧\u200D👦。\u2028空位隨時會變，得先查詢才能回答。"
      tool_calls: [{name: find_restaurant, arguments: {area: 臺南中西區, guests: 4}}]
  - tool: {name: find_restaurant, result: 巷口擔仔麵，晚上七點有四人桌 🏮}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: 查到一間有位子的店，把店名和時間告訴對方就好。
      content: 「巷口擔仔麵」晚上七點還有四人桌，祝用餐愉快 🥢
