# What each SDK names that hopreplay has no code or contract for, and why that is safe.
# `names` are parted by spaces, and `*` stands for any text. One that fits nothing fails the test.
#
# A turn is compared leaf by leaf, whatever its blocks are. So a block needs code only if it holds
# reasoning, is a call that the client answers, or changes what must come back.

openai:
  - kind: block
    names: >-
      clock_call clock_call_output file_search_call web_search_call mcp_call mcp_list_tools
      multi_agent_call multi_agent_call_output agent_message program program_output
    reason: The server runs it and gives its result, so the client only has to send it back.
  - kind: block
    names: >-
      tool_search_call tool_search_output video_metadata_call video_metadata_call_output
      video_read_call video_read_call_output
    reason: Its `execution` says who runs it, and the dialect goes by that key and not by the type.
  - kind: block
    names: mcp_approval_request mcp_approval_response
    reason: The call that they approve is the server's, so no result is due from the client.
  - kind: block
    names: current_time_reminder reasoning_deadline additional_tools
    reason: It tells the model a time or a tool, and holds no reasoning and no call.
  - kind: block
    names: item_reference
    reason: Only a client writes it. It makes the request one that names stored items.
  - kind: block
    names: file input_audio
    reason: It is media in a user's message.
  - kind: block
    names: refusal
    reason: It is a text for the user, and holds no reasoning and no call.
  - kind: event
    names: content_part_buffer.* response.inject.* response.steer.*
    reason: >-
      It tells of input that a client sent over a WebSocket outside any request. hopreplay does not
      follow that input, so it is right that the event is unknown, and blocks a pass.
  - kind: host
    names: auth.openai.com/* mtls.auth.openai.com/* management.azure.com www.googleapis.com/auth/*
    reason: &login It is where a token comes from, or the scope of one.

anthropic:
  - kind: block
    names: >-
      server_tool_use mcp_tool_use mcp_tool_result mcp_tool_listing advisor_tool_result
      code_execution_tool_result bash_code_execution_tool_result container_upload
      text_editor_code_execution_tool_result tool_search_tool_result web_fetch_tool_result
      web_search_tool_result
    reason: &hosted It belongs to a tool that the server runs, so it only has to come back.
  - kind: block
    names: document image search_result
    reason: &media It is media or a source, and holds no reasoning and no call.
  - kind: block
    names: tool_addition tool_removal
    reason: &directive The client writes it to change the tools, so the model never issues it.
  - {kind: host, names: www.googleapis.com/auth/*, reason: *login}
  - kind: host
    names: bedrock.x.amazonaws.com/anthropic*
    reason: It is Bedrock's control plane. Messages go to bedrock-runtime.

google-genai:
  - kind: block
    names: >-
      executableCode codeExecutionResult toolCall toolResponse code_execution_call
      code_execution_result file_search_call file_search_result google_maps_call google_maps_result
      google_search_call google_search_result mcp_server_tool_call mcp_server_tool_result
      processing_call processing_result retrieval_call retrieval_result tool_search_call
      tool_search_result url_context_call url_context_result
    reason: It belongs to a tool that the server runs. A signature is read on a block of any type.
  - kind: block
    names: >-
      audioMetadata documentMetadata imageMetadata partMetadata speechMetadata spreadsheetMetadata
      videoMetadata audioTranscription mediaProcessing mediaResolution
    reason: It describes a part or its media, and holds no reasoning and no call.
  - kind: model
    names: gemini-2.5-*
    reason: Its contract is known. Before Gemini 3, an unsigned call is not refused.
  - kind: model
    names: gemini-robotics-* gemini-3-pro-image gemini-nano-banana-*
    reason: Its contract is known, but no source says that it refuses an unsigned call.
  - kind: model
    names: gemma-*
    reason: Its weights are open, so its name says nothing of who serves it. The host decides.
  - kind: model
    names: lyria-* nano-banana-*
    reason: It makes music or images.
  - {kind: host, names: www.googleapis.com/auth/*, reason: *login}
  - kind: host
    names: console.cloud.google.com* raw.githubusercontent.com/* storage.googleapis.com
    reason: It serves pages or files, and no model.
  - kind: host
    names: sandbox.googleapis.com
    reason: The SDK only rewrites a user's URL that ends in it, and never chooses it.

botocore:
  - {kind: block, names: audio document video searchResult, reason: *media}
  - {kind: block, names: toolAddition toolRemoval, reason: *directive}
  - kind: block
    names: guardContent
    reason: The client writes it to mark a text for a guardrail.
  - kind: event
    names: "*Exception"
    reason: It comes in a frame that is marked as an exception, which is read as an error.

cohere:
  - kind: block
    names: text
    reason: The text of a block is read whatever its type.
  - kind: host
    names: "*.oci.oraclecloud.com runtime.sagemaker.* x-runtime.x.amazonaws.com/model/*"
    reason: &unrouted >-
      Requests there take a route that hopreplay does not read as this dialect, so its contract
      can't apply.

mistralai:
  - kind: block
    names: document_url file input_audio reference resource resource_link
    reason: *media
  - kind: key
    names: prefix
    reason: The client sets it to make the model go on from a text.
  - kind: model
    names: mistral-voice-input
    reason: It names an audio track, and no model.
  - kind: variable
    names: MISTRAL_AUDIO_BASE_URL MISTRAL_OTLP_TRACES_ENDPOINT
    reason: It is for voice workers or for traces, and no chat request goes there.
  - {kind: host, names: www.googleapis.com/auth/*, reason: *login}
  - {kind: host, names: s3.x.amazonaws.com, reason: It stores the payloads of workflows.}
  - {kind: host, names: x-aiplatform.googleapis.com, reason: *unrouted}

ollama:
  - kind: key
    names: tool_name
    reason: It is on the client's result, where the dialect pairs by it. No model issues it.
