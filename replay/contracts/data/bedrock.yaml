# Amazon Bedrock's Converse, for a model whose reasoning is plain and unsigned, such as gpt-oss or Kimi.
version: 1
name: bedrock
dialect: converse
date: 2026-12
source: botocore 1.45.8, and recordings in pydantic-ai's tests
hosts:
  - bedrock-runtime*.amazonaws.com
  - bedrock-runtime*.amazonaws.com.cn
  - bedrock-runtime*.amazonaws.eu
  - bedrock-runtime*.api.aws
  - bedrock-runtime*.api.amazonwebservices.com.cn
  - bedrock-runtime*.api.amazonwebservices.eu
  - "*.bedrock-runtime.*.vpce.amazonaws.com"
  - bedrock-runtime*.ic.gov
  - bedrock-runtime*.sc2s.sgov.gov
  - bedrock-runtime*.api.aws.scloud
  - bedrock-runtime*.adc-e.uk
models: '(openai|moonshot|moonshotai|minimax|qwen|zai|mistral|meta|google|nvidia)\.|deepseek\.v3'
emits: [reasoningContent]
reads: [reasoningContent, signature, redactedContent]
error_body: {message: "{message}"}
rules:
  # An empty signature is refused too.
  - check: state_present
    values: [signature]
    models: gpt-oss|minimax
    message: >-
      This model doesn't support the reasoningContent.reasoningText.signature field. Remove
      reasoningContent.reasoningText.signature and try again.
    match: support the reasoningContent.reasoningText.signature field
    grade: B
    date: 2026-12
    source: https://github.com/strands-agents/harness-sdk/pull/682
  - check: empty_text
    message: >-
      The text field in the ContentBlock object at messages.{index}.content.0 is blank. Add text to
      the text field, and try again.
    match: is blank. Add text to the text field
    grade: B
    date: 2026-12
    source: https://github.com/strands-agents/harness-sdk/pull/3029
  - check: empty_message
    message: >-
      The content field in the Message object at messages.{index} is empty. Add a ContentBlock object
      to the content field and try again.
    match: Add a ContentBlock object to the content field
    grade: C
    date: 2026-12
    source: https://github.com/earendil-works/pi/pull/3443
  - &unanswered
    check: missing_result
    message: "Expected toolResult blocks at messages.{index}.content for the following Ids: {id}"
    match: Expected toolResult blocks at
    grade: B
    date: 2026-12
    source: https://github.com/genkit-ai/aws-bedrock-js-plugin/issues/664
  - {<<: *unanswered, check: split_results}
  - check: stray_result
    message: >-
      The number of toolResult blocks at messages.{index}.content exceeds the number of toolUse
      blocks of previous turn.
    match: exceeds the number of toolUse blocks of previous turn
    grade: B
    date: 2026-12
    source: https://github.com/strands-agents/harness-sdk/issues/1435
wordings:
  - match: The toolConfig field must be defined
    check: no_tools
    source: https://github.com/langgenius/dify/issues/17545
