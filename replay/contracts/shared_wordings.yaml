# Words of refusals that belong to no single endpoint. Chat templates, JSON parsers and validators
# say the same behind every server, and servers and gateways copy each other with small changes.
#
# A row is about one fault, and has `wordings` or patterns. The first row that fits an error wins.
#   wordings  As in a contract, with the row's other keys. They name the fault by themselves.
#             Case and punctuation don't count, `|` separates alternatives, `...` is a few words,
#             and a number is any number. The `source` has reports that quote a form of the words.
#   gist      Regular expressions for the fault in any server's words. They confirm what a request
#             shows, and name the fault only where no wording fits. Line breaks in them don't count.
#   also      The gist of another fault, in whose words a server may refuse this one too.
#   topic     Words that only touch on the fault. They confirm it if the request has it, and nothing
#             else explains the refusal.

# What `$name` stands for in a row.
terms:
  media: >-
    image | audio | video | pdf | file_data | file_id | file_url | inline_data | media_type
    | mime_type
  message: messages.1 | message.1 | input.1 | contents.1
  call: tool call | tool use | function call
  result: tool result | tool message | tool response | tool output | function response | call output
  call_id: tool_use.id | call_id | tool_calls.1.id | input.1.id
  call_name: tool_use.name | tool_calls.1.function.name | input.1.name | function_call.name
  arguments: >-
    function.arguments | call arguments | tool arguments | tool_use.input | function_call.args
  # For a `gist`.
  an_id: (call|use|item|tool|function)s?[ _.]?id(s|entifier)?\b|(\d\]?|call)\.id\b|'id'\)|\ban id\b
  alternate: alternat(e|ing|ion)\b|immediately after a user|role order|order of (the )?roles
  system: (system|developer)(.{0,3}(message|prompt|role|instruction|turn)|['\"`])
  speaker: (role|user|assistant|message|turn)
  order: |-
    (message|role|turn|conversation)s? (order|sequence|structure)|(order|sequence) of (the )?
    (message|role|turn)|(expected|invalid|unsupported) message role|expected role
    |messages parameter is illegal|messages 参数非法
  no_mapping: |-
    item pairs|\bstr(ing)?\b.{0,30}(no (attribute|method).{0,10}(items|keys)|not.{0,15}mapping)
    |\bitems\b.{0,30}\bstr(ing)?\b|(expected|requires?|not) an? (mapping|dict)
    |arguments.{0,60}(must|should|expected).{0,20}(dict|mapping)|into pairs
    |(iterate over|iterable).{0,40}\bstring\b|dictionary update sequence element #0 has length 1

rows:
  - check: string_arguments
    # With these quotes, it is Python's own error in any program.
    unless: AttributeError
    wordings:
      - match: Can only get item pairs from a mapping
        source: QwenLM/Qwen3#1894
      - match: "'str object' has no attribute 'items'"
        source: zai-org/GLM-5#158
      - match: >-
          filter 'items' for type String | Unknown StringValue filter: items | Unknown method: items
        source: ggml-org/llama.cpp#19905, ggml-org/llama.cpp#15186
  - check: broken_arguments
    wordings:
      - match: cannot unmarshal ... ToolCallFunctionArguments
        source: ollama/ollama#12794
      - match: >-
          $arguments
          ... must be valid JSON | must be a valid JSON | must be in JSON | must be JSON
          | must be a JSON | not valid JSON | not a valid JSON | invalid JSON | valid dictionary
          | should be an object | must be an object | Provide a json object | protobuf.Struct
        source: >-
          justrach/codegraff#752, HKUDS/nanobot#2469, anthropics/claude-code#6696, getnao/nao#1005,
          vercel/ai#16643
      - match: invalid function arguments | invalid tool call arguments | invalid tool arguments
        source: can1357/oh-my-pi#181, ollama/ollama#11759
      - match: >-
          Failed to parse tool call arguments | failed to parse function arguments
          | Failed to parse tool arguments
        source: vxcontrol/pentagi#313, xintaofei/codeg#538
      - match: Unable to convert openai tool calls | to gemini tool calls. Received error
        source: BrokkAi/brokk-app#405
  - check: parser_error
    wordings:
      - match: Failed to parse input at pos 1
        source: ggml-org/llama.cpp#23838
      - match: error parsing tool call | tool call parsing failed
        source: ollama/ollama#17638
      - match: XML syntax error on line 1 ... element <function> | element <parameter> | <tool_call>
        source: ollama/ollama#16810, continuedev/continue#10896
      - match: ollama | chat stream | failed to parse XML ... XML syntax error on line 1
        source: ollama/ollama#14834
      - match: expected element type <function> but have
        source: continuedev/continue#10896
      - match: unexpected tokens remaining in message header
        source: vllm-project/vllm#51977
      - match: Unexpected token 1 while expecting start token
        source: vllm-project/vllm#22515
      - match: Failed to call a function. Please adjust your prompt | See 'failed_generation' for
        source: huggingface/smolagents#1119
      - match: No valid tool call or response generated
        source: cohere-ai/notebooks#237
      - match: finish_reason MALFORMED_FUNCTION_CALL | stopped due to malformed function call
        source: google/adk-python#1521, lbjlaq/Antigravity-Manager#1045
  - check: parser_error
    meaning: the model wrote a call that the request's tools do not allow
    causes:
      - the history or the prompt speaks of a tool that this request does not offer
      - the model slipped, or the server's parser left a marker in the tool's name
    wordings:
      - match: Tool choice is none, but model called a tool
        source: BerriAI/litellm#21242
      - match: tool call validation failed
        source: mastra-ai/mastra#9688
  - check: unknown_response
    wordings:
      - match: previous_response_not_found | Invalid previous_response_id
        source: Soju06/codex-lb#395, GaussianGuaicai/Codex-For-Copilot#79
      - match: response with id | previous_response_id ... not found | does not exist | has expired
        source: maximhq/bifrost#2441
  - check: no_tools
    wordings:
      - match: toolConfig field must be defined | toolConfig must be defined
        source: langgenius/dify#17545
      - match: tool calling without `tools=` param | blocks must define `tools`
        source: camel-ai/owl#532
  - check: empty_id
    wordings:
      - match: $call_id ... empty string. Expected a string
        source: BigPizzaV3/CodexPlusPlus#315
      - match: "input[1].id: ''. Expected an ID"
        source: langchain-ai/langchainjs#11044
      - match: Tool call id has to be defined
        source: Gage-Technologies/mistral-go#8
  - check: foreign_id
    wordings:
      - match: Expected an ID that begins with | Expected an ID that contains letters
        source: farion1231/cc-switch#5338, langchain-ai/langchainjs#11044
      - match: >-
          $call_id
          ... should match pattern | does not match pattern | string too long
          | failed to satisfy constraint | should have at most | must be alphanumeric
          | must be a-z, A-Z
        source: maximhq/bifrost#5097, vercel/ai#5171, decolua/9router#393
      - match: item ID does not belong to this connection
        source: caozhiyuan/copilot-api#203
  - check: bad_name
    wordings:
      - match: >-
          $call_name
          ... empty string | does not match pattern | should match pattern | string too long
          | failed to satisfy constraint | should have at least | should have at most
          | cannot be empty
        source: continuedev/continue#11645, mcp-use/mcp-use#94, vercel/ai#17769
      - match: function/name/arguments cannot be empty
        source: esengine/DeepSeek-Reasonix#6192
  - check: unknown_result
    meaning: a result does not name the tool that was called
    causes:
      - the result has only its call's id, and the app or a gateway did not look up the name
      - trimming the history took the call away, and kept its result
    wordings:
      - match: 'function_response.name: Name cannot be empty'
        source: router-for-me/CLIProxyAPI#2104
  - check: duplicate_id
    wordings:
      - match: $call_id | tool_use ids ... must be unique | is duplicated
        source: anthropics/claude-code#21088
      - match: >-
          duplicate tool call id | duplicate tool_use id | duplicate call_id
          | Found multiple `tool_result` blocks | contain duplicate Ids
        source: kirodotdev/Kiro#9355
  - check: stray_result
    wordings:
      - match: >-
          $result | tool_call_id
          ... does not match any | no matching tool call | no corresponding tool call
          | without a matching | without a preceding | not found in previous
          | must have a corresponding `tool_use` | must have a corresponding `server_tool_use`
        source: anthropics/claude-code#64383
      - match: tool result's tool id ... not found
        source: MiniMax-AI/MiniMax-M2#76
      - match: tool_call_id is not found | tool_call_id not found
        source: langbot-app/LangBot#1040
      - match: tool call result does not follow tool call
        source: anomalyco/opencode#32609
      - match: Missing corresponding tool call for tool response
        source: BerriAI/litellm#29560
      - match: Unexpected role 'tool' after role
        source: charmbracelet/crush#279
      - match: >-
          role 'tool' | tool role
          ... must be a response to | must follow | no previous assistant
        source: deepseek-recipe 0.2.0
      - match: Unexpected tool call id ... in tool results
        source: pydantic/pydantic-ai#3733
  - check: missing_result
    wordings:
      - match: must be followed by tool messages | must be followed by a tool message
        source: MoonshotAI/kimi-cli#2405
      - match: >-
          $call
          ... must have a corresponding `tool_result` | found without `tool_result`
          | found without a corresponding | not have a corresponding ToolMessage
        source: QuantumNous/new-api#4513, langchain-ai/langgraph#4156, pydantic/pydantic-ai#6401
      - match: Tool results are missing for | Tool result is missing for
        source: TraderAlice/OpenAlice#50
      - match: ToolInvocation must have a result
        source: vercel/ai#3263
      - match: No tool output found for
        source: stellarlinkco/agentsdk-go#85
      - match: Not the same number of function calls and responses
        source: mistralai/client-ts#106
      - match: Did not find 1 `tool_result` block
        source: browser-use/browser-use#988
      - match: due to tool use concurrency issues
        source: anthropics/claude-code#21100
  - check: late_system
    wordings:
      - match: >-
          System message must be at the beginning | system message must be first
          | system message must be the first | system messages must be at the beginning
          | system message can only be | system message should be the first
          | Unexpected role 'system' after role
        source: vllm-project/vllm#41114
  - check: no_user
    wordings:
      - match: No user query found in messages
        source: lmstudio-ai/lmstudio-bug-tracker#1586
      - match: messages do not contain ... role of user
        source: agentscope-ai/agentscope-java#613
  - check: opens_with_call
    wordings:
      - match: >-
          conversation must start with a user | first message must use the user role
          | first message must be a user | first content should be with role 'user'
        source: langgenius/dify#12340, posit-dev/py-shiny#1530
  - check: successive_roles
    wordings:
      - match: roles must alternate | conversation must alternate between | roles should alternate
        source: mistralai/mistral-vibe#1006, langgenius/dify#9294
      - match: user ... should alternate with assistant | assistant roles should be alternating
        source: raycast/extensions#23957, arbs-io/vscode-openai#260
  - check: successive_roles
    meaning: a user's message follows a result, with no turn of the model between them
    causes:
      - a tool was cancelled or refused, and the user wrote again
      - the app puts a reminder or an image after the results, as a user's message
    wordings:
      - match: Unexpected role 'user' after role 'tool'
        source: mistralai/mistral-vibe#578
      - match: Conversation blocks and tool result blocks cannot be provided in the same turn
        source: strands-agents/harness-sdk#1223
      - match: cannot specify both message and tool_results | chat history contains tool results
        source: huggingface/chat-ui#1404, oracle/langchain-oracle#9
  - check: prefill
    wordings:
      - match: not support assistant message prefill | conversation must end with a user message
        source: cortexkit/magic-context#511
      - match: prefill is incompatible with enable_thinking
        source: hotovo/aider-desk#785
      - match: cannot contain `assistant` role in the final position
        source: aaif-goose/goose#5997
      - match: Expected last role User or Tool
        source: 0xPlaygrounds/rig#1130
  - check: empty_message
    unless: but not both
    wordings:
      - match: >-
          with role 'assistant' must not be empty | assistant message must not be empty
          | assistant message cannot be empty
        source: AIDotNet/OpenCowork#10
      - match: all messages must have non-empty content | message must have at least one content
        source: glowingjade/obsidian-smart-composer#156, charmbracelet/crush#964
      - match: must have either content or tool_calls | must contain either content or tool_calls
        source: OpenHands/OpenHands#8685
      - match: all elements in history must have a message
        source: langchain-ai/langchain-cohere#15
      - match: must include at least one parts field | contents.parts must not be empty
        source: google-gemini/gemini-cli#7769
  - check: empty_text
    wordings:
      - match: it has an empty text parameter
        source: google-gemini/deprecated-generative-ai-python#727
      - match: cannot be set for empty text blocks | blocks must contain non-whitespace text
        source: anthropics/claude-code#55369
      - match: toolResult | tool_result ... cannot be empty when | cannot be empty if
        source: aws-samples/sample-multi-agent-orchestration-chat-on-agentcore#15
  - check: state_present
    meaning: the server does not take text beside a turn's calls or reasoning
    causes:
      - the model wrote text beside its call, and the server is too old to take that back
      - the app copies the reasoning into the text, or puts in a placeholder
    wordings:
      - match: Cannot pass both content and thinking
        source: ggml-org/llama.cpp#19702
      - match: Conversation blocks and tool use blocks cannot be provided in the same turn
        source: quarkiverse/quarkus-langchain4j#1983
      - match: either content or tool_calls, but not both
        source: langchain-ai/langchain#21196
  - check: state_present
    wordings:
      - match: 'input[1].content: array too long. Expected an array with maximum length 0'
        source: musistudio/claude-code-router#1783
  - check: state_present
    meaning: the history has an item of a type that the endpoint does not take
    causes:
      - another provider issued it earlier, as it does a compaction or a hosted tool's call
      - the endpoint has only a part of the API that the app speaks
    unless: $media
    wordings:
      - match: $message ... item type ... is not supported | is unsupported
        source: openai/codex#45401
  - check: state_forged
    wordings:
      - match: Could not decrypt the provided encrypted_content | could not be decrypted or parsed
        source: Wei-Shaw/sub2api#4535
      - match: Could not decode the compaction blob
        source: chenyme/grok2api#688
  - check: template_error
    meaning: the server's chat template takes only one call in a turn
    causes:
      - the model made parallel calls, which its own template can't write back
      - the turn came from another model, or the app joined two turns
    wordings:
      - match: only supports single tool-calls at once
        source: vllm-project/vllm#25108
  - check: role
    wordings:
      - match: System messages are not allowed
        source: justlovemaki/AIClient2API#632
      - match: messages[1].role ... unknown variant | should be 'system' | should be 'user'
        source: edison7009/EchoBird#125, BerriAI/litellm#11665
      - match: unknown role "tool" | unknown role "function" | unknown role "developer"
        source: BerriAI/litellm#23285
  - check: extra_key
    unless: $media
    wordings:
      - match: 'extra_forbidden, loc: body.messages.1 | not permitted, field: messages[1]'
        source: vllm-project/vllm#10015, microsoft/copilot-intellij-feedback#1874
      - match: $message ... Extra inputs are not permitted
        source: anthropics/claude-code#4378
      - match: 'Unknown parameter: input[1] | Unknown parameter: messages[1]'
        source: BerriAI/litellm#13420
      - match: Unknown name ... at contents[1] ... Cannot find field
        source: google-gemini/gemini-cli#13972
      - match: $message ... is unsupported | unknown field | has invalid field | additional propert
        source: janhq/jan#8136, BigPizzaV3/CodexPlusPlus#329
  - check: missing_key
    unless: $media
    wordings:
      - match: 'expected string, received undefined ... param: messages.1'
        source: cline/cline#8295
      - match: 'Missing required parameter: input[1] | Missing required parameter: messages[1]'
        source: AAswordman/Operit#797
      - match: $message ... missing field | missing required field | Field required
        source: dnakov/anon-kode#87, newo-ether/Agora#141, BerriAI/litellm#11665
      - match: it is missing `messages.content` | it is missing `messages.tool_call
        source: AstrBotDevs/AstrBot#6852
      - match: is a required property - 'messages.1'
        source: openinterpreter/openinterpreter#251
      - match: missing field `tool_call_id` | Missing parameter 'tool_call_id'
        source: earendil-works/pi#4854, langchain-ai/langchain#22600
  - check: wrong_type
    meaning: &wrong_type a message's content or a result is not of the type that the endpoint takes
    causes: &causes_of_wrong_type
      - the app or a gateway sends a list of blocks where the endpoint takes text
      - a turn with only calls has null for its text, where the endpoint needs an empty string
      - a tool's return value is sent as it is, without the wrapping that the endpoint needs
    wordings:
      - match: cannot unmarshal ... ChatRequest.messages.content
        source: BerriAI/litellm#11273
      - match: function_response ... not repeating | protobuf.Struct | has an empty value
        source: vercel/ai#3589, takeshy/obsidian-gemini-helper#80
  # A server that takes no images or audio refuses them in these words too.
  - check: wrong_type
    meaning: *wrong_type
    causes: *causes_of_wrong_type
    unless: $media | too long
    vague: true
    wordings:
      - match: >-
          $message ... content ... must be a string | should be a valid string | expected a string
          | invalid type | is not of type
        source: tidyverse/ellmer#162
      - match: Invalid type for 'messages[1].content' | Invalid type for 'input[1].output'
        source: openai/codex#731
      - match: invalid message content type | message content must be string
        source: SAIL-Research-Lab/cheetahclaws#72, microsoft/semantic-kernel#9150
      - match: untagged enum ChatCompletionRequestToolMessageContent
        source: NousResearch/hermes-agent#111236
      - match: Content of a message with role tool must be
        source: empower-ai/empower-functions#5
      - match: Param Incorrect ... `text` is not set | `text` is not present
        source: XiaomiMiMo/MiMo#44, XiaomiMiMo/MiMo-V2-Flash#8
  - check: successive_roles
    meaning: the endpoint does not take the messages in this order
    causes:
      - trimming or compacting the history left no message of the user before the first call
      - a result has no call, or a message is empty
    vague: true
    wordings:
      - match: The messages parameter is illegal | messages 参数非法
        source: anomalyco/opencode#2557
  # A server parses the arguments of each call in the history, and passes its parser's error on.
  - check: broken_arguments
    statuses: [400, 422]
    unless: 'request body | body is not valid JSON | JSONDecodeError: Expecting value'
    wordings:
      - match: >-
          Expecting value | Expecting ',' delimiter | Expecting property name | Extra data
          | Unterminated string | Invalid control character | Invalid \escape
          ... line 1 column 1 (char 1)
        source: vllm-project/vllm#43995
      - match: Unterminated string starting at
        source: vllm-project/vllm#47761
  - check: template_error
    unless: $media
    vague: true
    wordings:
      - match: Error rendering prompt with jinja template
        source: lmstudio-ai/lmstudio-bug-tracker#842
      - match: 'Error: Jinja Exception'
        source: mistralai/mistral-vibe#1006
      - match: While executing ... Expression at line 1, column 1 in source
        source: felinics/Memoh#324
      - match: >-
          while applying chat template | Failed to apply prompt template
          | Failed to apply chat template
        source: vllm-project/vllm#52489
      - match: 'Value is not callable: null at row 1'
        source: janhq/jan#6123
      - match: jinja2.exceptions.TemplateError
        source: vllm-project/vllm#25108
  - check: template_error
    statuses: [400, 422, 500]
    unless: $media | TemplateNotFound
    vague: true
    wordings:
      - match: File "<template>", line 1 | jinja2.exceptions | TemplateError | chat template error
        source: FasterDecoding/Medusa#102

  # The more exact come first.
  - check: state_missing
    gist:
      - must be passed back|missing (a )?.?(reasoning_content|thought_signature)
      - reasoning_content.? is missing|expected .?thinking|without its required .reasoning
  - check: state_forged
    gist:
      - (invalid|stale|corrupt\w*|decrypt|verify).{0,30}(signature|encrypted)
      - (signature|encrypted).{0,60}(invalid|not valid|verif|decrypt|mismatch)
  - check: duplicate_item
    gist:
      - (duplicate|repeated)\w* (\w+ )?(item|id)s?\b|重复
      - \b(item|id)s?\b.{0,80}(duplicat|twice|more than once|already|unique|repeat)
  - check: duplicate_id
    also: ^(?=.*($an_id)).*(duplicat|twice|more than once|already|unique|repeat|重复)
  - check: unknown_response
    gist:
      - |-
        ^(?=.*((previous|prior|such|stored|unknown).?(response|interaction)|response.(with )?id
        |\bresp_|response (was )?not found)).*(not.?found|not exist|\bno |unknown|expired|not stored
        |(find|found|locate|load)\b)
    also: previous.?response.{0,40}support|support.{0,40}previous.?response
    topic: previous.?response|\bresp_|not (persisted|stored)|^(404\W*)?not.found\b
  - check: string_arguments
    gist:
      - $no_mapping
  - check: broken_arguments
    gist:
      - |-
        ^(?!.*((request|json) (body|payload)|request (contains|has|is) (an? )?(invalid|not|malf)))
        .*(expecting (value|property)|expecting .{1,5} delimiter
        |unterminated|extra data|json.{0,12}(decode|parse|syntax)|unexpected end of (json|input|data
        |string)|eof while|invalid (escape|control)|(invalid|malformed|not valid
        |not a valid) json(?! schema))
      - (\bargs|\.input)\b.{0,80}(json|pars|object|dictionary|string)
      - arguments.{0,80}(json|pars|object|dictionary|string|invalid|malformed)
      - (pars|decod|invalid|malformed|unmarshal).{0,60}(arguments|tool.?(call )?input)
    also: $no_mapping|'(str|list)' object
    topic: unexpected token|deserial|serde_json|closing ['"]|(tool|function).?call.{0,3}(input|arg)
  - check: foreign_id
    gist:
      - |-
        ^(?=.*($an_id)).*(pattern|reg(ular )?ex|(begin|start)s? with|prefix|length|too (long|short)
        |characters|format|alphanumeric|letters|(invalid|malformed) [\w ]{0,15}id\b)
    topic: $an_id|<id>.{0,30}(identifier|invalid|not (a )?valid|rejected)
  - check: empty_id
    gist:
      - ^(?=.*($an_id|\bid\b)).*(empty|blank|''|\"\")
    also: $an_id
  - check: stray_result
    gist:
      - (unexpected|unknown|orphan\w*|unmatched) .?tool.?((call|use).?id|result|response|message)
      - |-
        (tool|function).?(call.)?(result|response|output|message)s?\b.{0,80}
        (without|\bno |not match|not found|must follow|preced).{0,40}(call|tool.?use|assistant)
  - check: missing_result
    gist:
      - (missing|\bno|not find|expected) (\w+ )?.?(tool|function).?(call.)?(result|response|output)
      - |-
        (tool|function).?(call|use)s?\b.{0,80}(without|\bno |missing|not have|must be followed)
        .{0,40}(result|response|output|tool.? message)
  - check: late_system
    gist:
      - $system.{0,60}\b(first|beginning|start|position|only|after|once)\b
      - (unexpected|only one|multiple|only the first|misplaced).{0,40}$system
    also: $alternate|$system
    topic: $order|role\W{1,3}(system|developer)|system ?(消息|角色)|only .?user.{0,20}assistant
  - check: no_user
    gist:
      - no user (query|message|turn)|user (query|message|turn).{0,30}(found|required|miss)
      - (at least one|must (contain|include|have)|missing|without).{0,25}\buser\b
      - messages.{0,20}not (contain|include|have).{0,40}\buser\b
    topic: $order
  - check: successive_roles
    gist:
      - $alternate|(successive|consecutive).{0,20}$speaker|${speaker}s in a row
      - role.{0,20}after role
    topic: $order
  - check: prefill
    gist:
      - prefill.{0,30}(support|allow)|\bend with.{0,15}user
      - (last|final) (message|role|turn).{0,40}\buser|assistant.{0,30}(last|final) (position|mess)
  - check: opens_with_call
    gist:
      - \b(first|start|begin|open)s?\b.{0,50}\buser\b|\buser\b.{0,30}\bfirst
      - (start|begin|open)s? with.{0,20}(assistant|model|tool|function)
      - first (message|turn).{0,40}(assistant|model|tool|function)
    also: $alternate
    topic: |-
      $order|(history|conversation|messages|chat).{0,20}\b(lead|start|begin|open)s? with
      |(preceded|initiated) by.{0,10}(user|human)|assistant.{0,30}\bfirst\b|第一条
  - check: thinking_alone
    gist:
      - final block|only (\w+ ){0,2}.?(thinking|reasoning)\b|content.? n?or .?tool.?calls
      - (thinking|reasoning).{0,40}(\bonly|alone|following item|followed by)
      - assistant.{0,60}(empty|\bcontent.{0,30}(required|null|missing)|must (have|contain))
    also: at least one content|non-empty content
    topic: |-
      ^(?!.*response).*(assistant.{0,20}(no content|no text|blank)|content.{0,40}role.{0,5}assistant
      |(reasoning|thinking).{0,30}(but no|without)|(text|message) content.{0,20}(empty|null))
  - check: no_tools
    gist:
      - tool.?config.{0,40}(must|required|missing)
      - |-
        \btools\b.{0,30}(required|missing|(must|should|not) (be )?(defined|provided|specified|set
        |present|given|declared))
      - (without|\bno|requires?|missing|unless) (\w+ ){0,2}.?tools\b|no tool (def|decl)
    topic: |-
      \btools.? ((array|list|field) )?(is )?(empty|undefined)|tool (def|decl)
      |(unknown|undefined|undeclared) (tool|function)\b(?! type)
      |(tool|function)s?\b.{0,40}(not|none were) (defined|declared|offered)
  - check: extra_key
    gist:
      - extra.?(input|field|key|forbidden|propert)|additional.?propert|unrecogni[sz]ed
      - (unknown|unexpected|unsupported|no such|cannot find) (\w+ )?(param|field|name|key|propert)
      - is unsupported|not (a )?(permitted|allowed|support|accept|recogni)|unknown variant
      - expected tags|不支持|未知
  - check: parser_error
    gist:
      - error parsing tool call|failed to parse input at|harmony.?error
      - (tool|reasoning).?(call.)?parser.{0,40}(error|fail|exception)|unexpected tokens? (\d|remain)
      - (pars|extract)\w* .{0,40}(model.{0,3} output|generated (text|output|tool))
      - model.{0,3} output.{0,40}pars|invalid sequence as part of
      - |-
        (tool|reasoning).?(call.)?parser(:| raised)
        |(decode|convert)\w* (the |into )?tool.?calls?\b.{0,20}model|model.{0,3} output.{0,40}convert
      - \wToolParser|unknown channel:|finding less tool calls|output that does not match.{0,30}format
      - |-
        ^(?!.*(message|history|input|request)).*((fail|error|could not|unable).{0,10}
        (pars|extract)\w* (the |a )?|(emitted|generated|produced) an? (malformed|invalid) )
        (tool|function).?call
  - check: template_error
    gist:
      - jinja|template.?(syntax)?error|chat.template\b|template code
      - (render|apply|execut)\w* (\w+ ){0,3}template\b
