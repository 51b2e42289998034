# The Gemini API. Only the words under `match` are confirmed. The rest of a message is ours.
version: 1
name: gemini
dialect: gemini
date: 2026-12
source: &docs https://ai.google.dev/gemini-api/docs/thought-signatures
hosts: [generativelanguage.googleapis.com]
models: gemini-
emits: [thoughtSignature, thought]
reads: [thoughtSignature]
ignores: [thought]
trace: hidden
switches:
  - {models: 'gemini-(1|2\.0)', thinking: false}
  - {field: generationConfig.thinkingConfig.thinkingBudget, value: 0, thinking: false}
  - {field: generationConfig.thinkingConfig.thinkingBudget, models: 'gemini-2\.5-flash-lite', thinking: false}
  - {models: 'gemini-2\.5-flash-lite', params: {generationConfig: {thinkingConfig: {thinkingBudget: -1}}}}
  - {models: 'gemini-(3\.[5-9]|[4-9])', earlier_turns: used}
error_body:
  error: {code: 400, message: "{message}", status: INVALID_ARGUMENT}
rules:
  # At every thinking level. This also refuses parallel calls that are interleaved with their
  # results, since only the first of them was signed.
  - check: call_without_state
    field: thoughtSignature
    values: [""]
    # Gemini 3 and later, whose names may have no number.
    models: 'gemini-(?![12](?!\d)|3-pro-image|exp|live|robotics|nano|(pro|flash)(?!.*-latest))'
    message: Function call in content {index} is missing a thought_signature.
    match: missing a thought_signature
    causes:
      - the app rebuilds each call from its name and arguments, without the signature
      - a gateway converts from another wire format that has no place for the signature
      - the stream merger drops the part that carries it
      - parallel calls are sent back one at a time, each with its result, and only the first was signed
      - the call came from another model, or was written by the app
    grade: A
    date: 2026-12
    source: *docs
  - check: state_forged
    # The two documented dummies, plain and in base64.
    values:
      - skip_thought_signature_validator
      - c2tpcF90aG91Z2h0X3NpZ25hdHVyZV92YWxpZGF0b3I=
      - context_engineering_is_the_way_to_go
      - Y29udGV4dF9lbmdpbmVlcmluZ19pc190aGVfd2F5X3RvX2dv
    message: Corrupted thought signature.
    match: Corrupted thought signature
    grade: B
    date: 2026-12
    source: litellm 1.114.2, pydantic-ai-slim 2.82.0
  - &counted
    check: missing_result
    message: >-
      Please ensure that the number of function response parts is equal to the number of function
      call parts.
    match: number of function response parts is equal to
    grade: B
    date: 2026-12
    source: https://github.com/google-gemini/gemini-cli/issues/17208
  - {<<: *counted, check: stray_result}
  - {<<: *counted, check: split_results, source: https://github.com/cloudwego/eino-ext/issues/571}
wordings:
  # The answer is a 200.
  - match: finishReason MISSING_THOUGHT_SIGNATURE
    check: call_without_state
    source: google-genai 3.12.0
  - match: Thought signature is not valid
    check: state_forged
    source: https://github.com/NoeFabris/opencode-antigravity-auth/issues/368
  - match: function call turn comes immediately after a user turn
    check: opens_with_call
    meaning: a call does not follow a user's turn or a result
    causes:
      - trimming the history left a call at its start
      - one turn of the model was split into its text and its call
    source: https://github.com/google-gemini/gemini-cli/issues/11814
  - match: function response turn comes immediately after a function call turn
    check: stray_result
    source: https://github.com/langchain-ai/langchain/issues/27799
