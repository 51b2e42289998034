# What to change in a framework that is known to lose state. `try` ends a failure with it.
#
# A row fits if every key that it has fits. Patterns are regular expressions, found anywhere in the
# text, in any letter case.
#   app       the name that is shown, with the version in which the loss was seen
#   signs     what gives the framework away. One is enough:
#               headers: {NAME: PATTERN}   in a request's header
#               command: PATTERN           in the command line
#               request: PATTERN           in a request's body
#               source: PATTERN            in a script that the command names, such as an import
#   dialects  only in these dialects
#   kinds     only for these kinds of finding
#   fields    only for findings about these fields
#   fix       what to do, in whole sentences
# The first row that fits a finding is shown.
version: 1
frameworks:
  - app: langchain-deepseek 1.2.1
    signs: {source: '\blangchain_deepseek\b'}
    dialects: [chat]
    kinds: [dropped]
    fix: >-
      ChatDeepSeek keeps the reasoning in additional_kwargs, and leaves it out of the request.
      Subclass it, and copy reasoning_content into each assistant message in _get_request_payload.

  - app: langchain-openai 1.8.11
    signs: {source: '\blangchain_openai\b', headers: {user-agent: langchain-openai}}
    dialects: [chat]
    kinds: [dropped]
    fields: [reasoning_content]
    fix: >-
      ChatOpenAI does not parse reasoning_content. Use a subclass of ChatDeepSeek that copies it from
      additional_kwargs into each assistant message in _get_request_payload.

  - app: llama-index-llms-openai 0.8.4
    signs: {source: '\bllama_index\b'}
    dialects: [chat]
    kinds: [dropped]
    fix: >-
      Its outbound mapping skips a ThinkingBlock. Map the messages yourself, with reasoning_content
      even if it is empty, and pass them in extra_body.

  - app: pydantic-ai 1.10.0
    signs: {headers: {user-agent: '^pydantic-ai/[01]\.'}}
    dialects: [chat]
    kinds: [moved]
    fix: >-
      It sends thinking back inside content, in <think> tags. Upgrade to 2.82.0, or override
      _map_messages.

  - app: openai-agents 0.28.0
    signs: {headers: {user-agent: '^Agents/Python'}}
    dialects: [chat]
    kinds: [dropped]
    fields: [reasoning_content]
    fix: >-
      It sends reasoning back only if the model's name contains "deepseek". Pass
      should_replay_reasoning_content to the model. It also leaves out empty reasoning, so wrap
      Converter.items_to_messages, and give "" to each assistant message that has none.

  - app: Gemini CLI 0.72.0
    signs: {headers: {user-agent: '^GeminiCLI'}}
    fields: [thoughtSignature]
    fix: >-
      Its session file holds no signatures, so --resume sends the earlier turns without them. Only a
      conversation that stays in one process keeps them.

  - app: Qwen Code 0.15.10
    signs: {headers: {user-agent: '^QwenCode/'}}
    kinds: [altered]
    fields: [reasoning_content]
    fix: >-
      It trims the white space around the reasoning before it keeps it. We know of no setting that
      fixes it.

  - app: pi 0.73.1
    signs: &pi {request: 'operating inside pi\b'}
    dialects: [messages]
    kinds: [dropped]
    fields: [signature]
    fix: >-
      It leaves out a thinking block whose text is empty, and its signature with it. We know of no
      setting that fixes it.

  - app: pi 0.73.1
    signs: *pi
    dialects: [chat]
    kinds: [parameter]
    fix: >-
      It sends the role developer to a host that it does not know. In models.json, give the provider
      "compat": {"supportsDeveloperRole": false}.

  - app: "@ai-sdk/openai 3.0.141"
    signs: {headers: {user-agent: '\bai-sdk/openai/'}, source: '@ai-sdk/openai["'']'}
    dialects: [chat]
    kinds: [dropped]
    fields: [reasoning_content]
    fix: >-
      Its .chat() model does not send reasoning_content back. For DeepSeek, use createDeepSeek from
      @ai-sdk/deepseek, which does.

  - app: llm 0.36
    signs: &llm {command: '^(\S*/)?(llm|python[\d.]* -m llm|uvx llm)\s'}
    kinds: [dropped]
    fields: [reasoning_content, reasoning_text]
    fix: >-
      Its OpenAI models send back only OpenAI's own encrypted reasoning, and not reasoning text. We
      know of no setting that fixes it, and --responses does not.

  - app: llm 0.36
    signs: *llm
    dialects: [responses]
    kinds: [dropped]
    fields: [encrypted_content]
    fix: &last-item >-
      Of several reasoning items in a row, it keeps only the last. We know of no setting that fixes
      it.

  - app: CrewAI 1.15.44
    signs: &crewai {source: '\b(from|import) crewai\b', command: '^(\S*/)?crewai\s'}
    dialects: [chat, messages, responses]
    kinds: [dropped, order]
    fix: >-
      It keeps only the calls of a tool turn, and builds the assistant's message again from them. We
      know of no setting that fixes it. On Responses, auto_chain_reasoning puts the reasoning before
      the user's message, which is refused.

  - app: CrewAI 1.15.44
    signs: *crewai
    dialects: [gemini]
    fields: [text]
    fix: >-
      It keeps the calls of a tool turn with their signatures, and leaves out the text beside them.

  - app: Haystack 3.4.1
    signs: &haystack {source: '\b(from|import) haystack\b'}
    dialects: [responses]
    kinds: [order]
    fix: >-
      It sends a turn's text after its calls, wherever the model put it. We know of no setting that
      fixes it.

  - app: Haystack 3.4.1
    signs: *haystack
    dialects: [responses]
    kinds: [dropped]
    fields: [encrypted_content]
    fix: *last-item

  - app: agent-framework-openai 1.17.0
    signs: {source: '\bagent_framework\b', headers: {user-agent: 'agent-framework'}}
    dialects: [responses]
    kinds: [order]
    fix: >-
      With store=False, it sends a turn's text after its calls, wherever the model put it. Leave
      store on if you may: the server then keeps the turn.

  - app: smolagents 1.26.0
    signs: &smolagents {source: '\b(from|import) smolagents\b', request: 'Calling tools:'}
    kinds: [parameter]
    fields: [tool_choice]
    fix: >-
      It sends tool_choice "required". Pass tool_choice="auto" to the model, and try again: it also
      loses the reasoning.

  - app: smolagents 1.26.0
    signs: *smolagents
    kinds: [dropped]
    fix: >-
      It sends each tool call back as text, without the reasoning. We know of no setting that fixes it.
