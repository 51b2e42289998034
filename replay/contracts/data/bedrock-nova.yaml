# Amazon Nova, over Bedrock's Converse. One report says that it refuses its own reasoning, so an app
# may leave that out. The report is not confirmed, so an app may also send it.
version: 1
extends: bedrock
source: https://github.com/can1357/oh-my-pi/pull/9086
models: 'amazon\.nova'
ignores: [reasoningContent]
trace: hidden
remove: [state_present]
