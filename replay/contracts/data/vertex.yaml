# Gemini on Vertex AI. A signature does not carry over from the Gemini API, or to it.
version: 1
extends: gemini
source: https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures
hosts:
  - aiplatform.googleapis.com
  - "*-aiplatform.googleapis.com"
  - aiplatform.*.rep.googleapis.com
  - aiplatform.mtls.googleapis.com
  - "*-aiplatform.mtls.googleapis.com"
rules:
  - check: state_forged
    values:
      - skip_thought_signature_validator
      - c2tpcF90aG91Z2h0X3NpZ25hdHVyZV92YWxpZGF0b3I=
      - context_engineering_is_the_way_to_go
      - Y29udGV4dF9lbmdpbmVlcmluZ19pc190aGVfd2F5X3RvX2dv
    message: Invalid thought signature.
    match: Invalid thought signature
    grade: B
    date: 2026-12
    source: litellm 1.114.2, pydantic-ai-slim 2.82.0
