# OpenAI's models on Amazon Bedrock, over Responses.
version: 1
extends: openai-responses
source: openai 3.76.1, and a recording in pydantic-ai's tests
hosts: []
shared_hosts:
  - bedrock-mantle.*.api.aws
  - bedrock-runtime*.amazonaws.com
  - bedrock-runtime*.amazonaws.com.cn
  - bedrock-runtime*.amazonaws.eu
  - bedrock-runtime*.api.aws
  - bedrock-runtime*.api.amazonwebservices.com.cn
  - bedrock-runtime*.api.amazonwebservices.eu
  - "*.bedrock-runtime.*.vpce.amazonaws.com"
# In that recording, a call that came back by its id with no reasoning item got 200.
remove: [orphan_call]
