# vLLM 0.35.0's own server code around a scripted engine, on its other two APIs. The contracts are
# those that `probe --save` wrote there. To record again, start such a server on this port and run
# `hopreplay run tool-loop --live` in a copy of this folder that has the shipped scenarios.
version: 1
entries:
  messages: &vllm
    url: http://127.0.0.1:18435
    model: Qwen/Qwen3-0.6B
    contract: messages.yaml
    params: {max_tokens: 2000}
    provenance: {engine: scripted}
  responses: {<<: *vllm, contract: responses.yaml, params: {}}
