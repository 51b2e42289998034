"""Words of refusals that belong to no single endpoint, each with reports that quote a form of it.

Chat templates, JSON parsers and validators say the same behind every server, and servers and
gateways copy each other with small changes. The first wording that fits an error explains it.
"""

import re
from functools import cache

from replay.contracts.contract import Check, Wording, letters
from replay.model import JSON

_GAP = 80
"""How many letters `...` may stand for."""
_MEDIA = "image|audio|video|pdf|file_data|file_id|file_url|inline_data|media_type|mime_type"
_MESSAGE = "messages.1|message.1|input.1|contents.1"
_CALL = "tool call|tool use|function call"
_RESULT = "tool result|tool message|tool response|tool output|function response|call output"
_CALL_ID = "tool_use.id|call_id|tool_calls.1.id|input.1.id"
_CALL_NAME = "tool_use.name|tool_calls.1.function.name|input.1.name|function_call.name"
_ARGUMENTS = "function.arguments|call arguments|tool arguments|tool_use.input|function_call.args"


class SharedWording(Wording):
    """In `match`, `|` separates alternatives, `...` is a few words, and a number is any number."""

    unless: str = ""
    """Words in or beside the match which show that the error is about something else."""
    statuses: tuple[int, ...] = ()
    """The statuses with which it counts, if the same words with another are an outage."""
    vague: bool = False
    """Whether it says only which part of the server failed, so that other words may say more."""

    def is_in(self, error: str) -> bool:
        return self.is_among(any_number(letters(error)))

    def is_among(self, text: str) -> bool:
        """Take an error as `any_number` of its `letters`."""
        for found in _pattern(self.match).finditer(text):
            around = text[max(found.start() - _GAP // 4, 0) : found.end() + _GAP // 2]
            if not (self.unless and _pattern(self.unless).search(around)):
                return True
        return False

    @property
    def marks(self) -> list[str]:
        """Runs of letters, of which every error that it fits has one."""
        return max(_parts(self.match), key=lambda each: min(map(len, each)))


def any_number(text: str) -> str:
    return re.sub(r"\d+", "1", text)


def _parts(match: str) -> list[list[str]]:
    parts = (part.split("|") for part in match.split(" ... "))
    return [[any_number(letters(each)) for each in part] for part in parts]


@cache
def _pattern(match: str) -> re.Pattern[str]:
    return re.compile(f".{{0,{_GAP}}}?".join(f"(?:{'|'.join(each)})" for each in _parts(match)))


def _of(check: Check, sources: dict[str, str], **facts: JSON) -> list[SharedWording]:
    return [
        SharedWording(check=check, match=match, source=source, **facts)
        for match, source in sources.items()
    ]


SHARED = (
    *_of(
        "string_arguments",
        {
            "Can only get item pairs from a mapping": "QwenLM/Qwen3#1894",
            "'str object' has no attribute 'items'": "zai-org/GLM-5#158",
            "filter 'items' for type String|Unknown StringValue filter: items"
            "|Unknown method: items": "ggml-org/llama.cpp#19905, ggml-org/llama.cpp#15186",
        },
        # With these quotes, it is Python's own error in any program.
        unless="AttributeError",
    ),
    *_of(
        "broken_arguments",
        {
            "cannot unmarshal ... ToolCallFunctionArguments": "ollama/ollama#12794",
            f"{_ARGUMENTS} ... must be valid JSON|must be a valid JSON|must be in JSON|must be JSON"
            "|must be a JSON|not valid JSON|not a valid JSON|invalid JSON|valid dictionary"
            "|should be an object|must be an object|Provide a json object|protobuf.Struct": (
                "justrach/codegraff#752, HKUDS/nanobot#2469, anthropics/claude-code#6696, "
                "getnao/nao#1005, vercel/ai#16643"
            ),
            "invalid function arguments|invalid tool call arguments|invalid tool arguments": (
                "can1357/oh-my-pi#181, ollama/ollama#11759"
            ),
            "Failed to parse tool call arguments|failed to parse function arguments"
            "|Failed to parse tool arguments": "vxcontrol/pentagi#313, xintaofei/codeg#538",
            "Unable to convert openai tool calls|to gemini tool calls. Received error": (
                "BrokkAi/brokk-app#405"
            ),
        },
    ),
    *_of(
        "parser_error",
        {
            "Failed to parse input at pos 1": "ggml-org/llama.cpp#23838",
            "error parsing tool call|tool call parsing failed": "ollama/ollama#17638",
            "XML syntax error on line 1 ... element <function>|element <parameter>|<tool_call>": (
                "ollama/ollama#16810, continuedev/continue#10896"
            ),
            "ollama|chat stream|failed to parse XML ... XML syntax error on line 1": (
                "ollama/ollama#14834"
            ),
            "expected element type <function> but have": "continuedev/continue#10896",
            "unexpected tokens remaining in message header": "vllm-project/vllm#51977",
            "Unexpected token 1 while expecting start token": "vllm-project/vllm#22515",
            "Failed to call a function. Please adjust your prompt|See 'failed_generation' for": (
                "huggingface/smolagents#1119"
            ),
            "finish_reason MALFORMED_FUNCTION_CALL|stopped due to malformed function call": (
                "google/adk-python#1521, lbjlaq/Antigravity-Manager#1045"
            ),
        },
    ),
    *_of(
        "parser_error",
        {
            "Tool choice is none, but model called a tool": "BerriAI/litellm#21242",
            "tool call validation failed": "mastra-ai/mastra#9688",
        },
        meaning="the model wrote a call that the request's tools do not allow",
        causes=(
            "the history or the prompt speaks of a tool that this request does not offer",
            "the model slipped, or the server's parser left a marker in the tool's name",
        ),
    ),
    *_of(
        "unknown_response",
        {
            "previous_response_not_found|Invalid previous_response_id": (
                "Soju06/codex-lb#395, GaussianGuaicai/Codex-For-Copilot#79"
            ),
            "response with id|previous_response_id ... not found|does not exist|has expired": (
                "maximhq/bifrost#2441"
            ),
        },
    ),
    *_of(
        "no_tools",
        {
            "toolConfig field must be defined|toolConfig must be defined": "langgenius/dify#17545",
            "tool calling without `tools=` param|blocks must define `tools`": "camel-ai/owl#532",
        },
    ),
    *_of(
        "empty_id",
        {
            f"{_CALL_ID} ... empty string. Expected a string": "BigPizzaV3/CodexPlusPlus#315",
            "input[1].id: ''. Expected an ID": "langchain-ai/langchainjs#11044",
            "Tool call id has to be defined": "Gage-Technologies/mistral-go#8",
        },
    ),
    *_of(
        "foreign_id",
        {
            "Expected an ID that begins with|Expected an ID that contains letters": (
                "farion1231/cc-switch#5338, langchain-ai/langchainjs#11044"
            ),
            f"{_CALL_ID} ... should match pattern|does not match pattern|string too long"
            "|failed to satisfy constraint|should have at most|must be alphanumeric"
            "|must be a-z, A-Z": "maximhq/bifrost#5097, vercel/ai#5171, decolua/9router#393",
            "item ID does not belong to this connection": "caozhiyuan/copilot-api#203",
        },
    ),
    *_of(
        "bad_name",
        {
            f"{_CALL_NAME} ... empty string|does not match pattern|should match pattern"
            "|string too long|failed to satisfy constraint|should have at least|should have at most"
            "|cannot be empty": "continuedev/continue#11645, mcp-use/mcp-use#94, vercel/ai#17769",
            "function/name/arguments cannot be empty": "esengine/DeepSeek-Reasonix#6192",
        },
    ),
    *_of(
        "unknown_result",
        {"function_response.name: Name cannot be empty": "router-for-me/CLIProxyAPI#2104"},
        meaning="a result does not name the tool that was called",
        causes=(
            "the result has only its call's id, and the app or a gateway did not look up the name",
            "trimming the history took the call away, and kept its result",
        ),
    ),
    *_of(
        "duplicate_id",
        {
            f"{_CALL_ID}|tool_use ids ... must be unique|is duplicated": (
                "anthropics/claude-code#21088"
            ),
            "duplicate tool call id|duplicate tool_use id|duplicate call_id"
            "|Found multiple `tool_result` blocks|contain duplicate Ids": "kirodotdev/Kiro#9355",
        },
    ),
    *_of(
        "stray_result",
        {
            f"{_RESULT}|tool_call_id ... does not match any|no matching tool call"
            "|no corresponding tool call|without a matching|without a preceding"
            "|not found in previous|must have a corresponding `tool_use`"
            "|must have a corresponding `server_tool_use`": "anthropics/claude-code#64383",
            "tool result's tool id ... not found": "MiniMax-AI/MiniMax-M2#76",
            "tool_call_id is not found|tool_call_id not found": "langbot-app/LangBot#1040",
            "tool call result does not follow tool call": "anomalyco/opencode#32609",
            "Missing corresponding tool call for tool response": "BerriAI/litellm#29560",
            "Unexpected role 'tool' after role": "charmbracelet/crush#279",
            "role 'tool'|tool role ... must be a response to|must follow|no previous assistant": (
                "deepseek-recipe 0.2.0"
            ),
        },
    ),
    *_of(
        "missing_result",
        {
            "must be followed by tool messages|must be followed by a tool message": (
                "MoonshotAI/kimi-cli#2405"
            ),
            f"{_CALL} ... must have a corresponding `tool_result`|found without `tool_result`"
            "|found without a corresponding|not have a corresponding ToolMessage": (
                "QuantumNous/new-api#4513, langchain-ai/langgraph#4156, pydantic/pydantic-ai#6401"
            ),
            "Tool results are missing for|Tool result is missing for": "TraderAlice/OpenAlice#50",
            "ToolInvocation must have a result": "vercel/ai#3263",
            "No tool output found for": "stellarlinkco/agentsdk-go#85",
            "Not the same number of function calls and responses": "mistralai/client-ts#106",
            "due to tool use concurrency issues": "anthropics/claude-code#21100",
        },
    ),
    *_of(
        "late_system",
        {
            "System message must be at the beginning|system message must be first"
            "|system message must be the first|system messages must be at the beginning"
            "|system message can only be|system message should be the first"
            "|Unexpected role 'system' after role": "vllm-project/vllm#41114",
        },
    ),
    *_of(
        "no_user",
        {"No user query found in messages": "lmstudio-ai/lmstudio-bug-tracker#1586"},
    ),
    *_of(
        "opens_with_call",
        {
            "conversation must start with a user|first message must use the user role"
            "|first message must be a user|first content should be with role 'user'": (
                "langgenius/dify#12340, posit-dev/py-shiny#1530"
            ),
        },
    ),
    *_of(
        "successive_roles",
        {
            "roles must alternate|conversation must alternate between|roles should alternate": (
                "mistralai/mistral-vibe#1006, langgenius/dify#9294"
            ),
        },
    ),
    *_of(
        "successive_roles",
        {
            "Unexpected role 'user' after role 'tool'": "mistralai/mistral-vibe#578",
            "Conversation blocks and tool result blocks cannot be provided in the same turn": (
                "strands-agents/harness-sdk#1223"
            ),
            "cannot specify both message and tool_results|chat history contains tool results": (
                "huggingface/chat-ui#1404, oracle/langchain-oracle#9"
            ),
        },
        meaning="a user's message follows a result, with no turn of the model between them",
        causes=(
            "a tool was cancelled or refused, and the user wrote again",
            "the app puts a reminder or an image after the results, as a user's message",
        ),
    ),
    *_of(
        "prefill",
        {
            "not support assistant message prefill|conversation must end with a user message": (
                "cortexkit/magic-context#511"
            ),
            "prefill is incompatible with enable_thinking": "hotovo/aider-desk#785",
            "Expected last role User or Tool": "0xPlaygrounds/rig#1130",
        },
    ),
    *_of(
        "empty_message",
        {
            "with role 'assistant' must not be empty|assistant message must not be empty"
            "|assistant message cannot be empty": "AIDotNet/OpenCowork#10",
            "all messages must have non-empty content": "glowingjade/obsidian-smart-composer#156",
            "must have either content or tool_calls|must contain either content or tool_calls": (
                "OpenHands/OpenHands#8685"
            ),
            "all elements in history must have a message": "langchain-ai/langchain-cohere#15",
            "must include at least one parts field|contents.parts must not be empty": (
                "google-gemini/gemini-cli#7769"
            ),
        },
        unless="but not both",
    ),
    *_of(
        "empty_text",
        {
            "it has an empty text parameter": "google-gemini/deprecated-generative-ai-python#727",
            "cannot be set for empty text blocks|blocks must contain non-whitespace text": (
                "anthropics/claude-code#55369"
            ),
            "toolResult|tool_result ... cannot be empty when|cannot be empty if": (
                "aws-samples/sample-multi-agent-orchestration-chat-on-agentcore#15"
            ),
        },
    ),
    *_of(
        "state_present",
        {
            "Cannot pass both content and thinking": "ggml-org/llama.cpp#19702",
            "Conversation blocks and tool use blocks cannot be provided in the same turn": (
                "quarkiverse/quarkus-langchain4j#1983"
            ),
            "either content or tool_calls, but not both": "langchain-ai/langchain#21196",
        },
        meaning="the server does not take text beside a turn's calls or reasoning",
        causes=(
            "the model wrote text beside its call, and the server is too old to take that back",
            "the app copies the reasoning into the text, or puts in a placeholder",
        ),
    ),
    *_of(
        "state_present",
        {
            "input[1].content: array too long. Expected an array with maximum length 0": (
                "musistudio/claude-code-router#1783"
            ),
        },
    ),
    *_of(
        "state_present",
        {
            f"{_MESSAGE} ... item type ... is not supported|is unsupported": "openai/codex#45401",
        },
        meaning="the history has an item of a type that the endpoint does not take",
        causes=(
            "another provider issued it earlier, as it does a compaction or a hosted tool's call",
            "the endpoint has only a part of the API that the app speaks",
        ),
        unless=_MEDIA,
    ),
    *_of(
        "state_forged",
        {
            "Could not decrypt the provided encrypted_content|could not be decrypted or parsed": (
                "Wei-Shaw/sub2api#4535"
            ),
            "Could not decode the compaction blob": "chenyme/grok2api#688",
        },
    ),
    *_of(
        "template_error",
        {"only supports single tool-calls at once": "vllm-project/vllm#25108"},
        meaning="the server's chat template takes only one call in a turn",
        causes=(
            "the model made parallel calls, which its own template can't write back",
            "the turn came from another model, or the app joined two turns",
        ),
    ),
    *_of(
        "role",
        {
            "System messages are not allowed": "justlovemaki/AIClient2API#632",
            "messages[1].role ... unknown variant|should be 'system'|should be 'user'": (
                "edison7009/EchoBird#125, BerriAI/litellm#11665"
            ),
        },
    ),
    *_of(
        "extra_key",
        {
            "extra_forbidden, loc: body.messages.1|not permitted, field: messages[1]": (
                "vllm-project/vllm#10015, microsoft/copilot-intellij-feedback#1874"
            ),
            f"{_MESSAGE} ... Extra inputs are not permitted": "anthropics/claude-code#4378",
            "Unknown parameter: input[1]|Unknown parameter: messages[1]": "BerriAI/litellm#13420",
            "Unknown name ... at contents[1] ... Cannot find field": (
                "google-gemini/gemini-cli#13972"
            ),
            f"{_MESSAGE} ... is unsupported|unknown field|has invalid field|additional propert": (
                "janhq/jan#8136, BigPizzaV3/CodexPlusPlus#329"
            ),
        },
        unless=_MEDIA,
    ),
    *_of(
        "missing_key",
        {
            "expected string, received undefined ... param: messages.1": "cline/cline#8295",
            "Missing required parameter: input[1]|Missing required parameter: messages[1]": (
                "AAswordman/Operit#797"
            ),
            f"{_MESSAGE} ... missing field|missing required field|Field required": (
                "dnakov/anon-kode#87, newo-ether/Agora#141, BerriAI/litellm#11665"
            ),
        },
        unless=_MEDIA,
    ),
    *_of(
        "wrong_type",
        {
            "cannot unmarshal ... ChatRequest.messages.content": "BerriAI/litellm#11273",
            "function_response ... not repeating|protobuf.Struct": "vercel/ai#3589",
        },
        meaning="a message's content or a result is not of the type that the endpoint takes",
        causes=(
            "the app or a gateway sends a list of blocks where the endpoint takes text",
            "a tool's return value is sent as it is, without the wrapping that the endpoint needs",
        ),
    ),
    *_of(
        "successive_roles",
        {"The messages parameter is illegal|messages 参数非法": "anomalyco/opencode#2557"},
        meaning="the endpoint does not take the messages in this order",
        causes=(
            "trimming or compacting the history left no message of the user before the first call",
            "a result has no call, or a message is empty",
        ),
    ),
    # A server parses the arguments of each call in the history, and passes its parser's error on.
    *_of(
        "broken_arguments",
        {
            "Expecting value|Expecting ',' delimiter|Expecting property name|Extra data"
            "|Unterminated string|Invalid control character|Invalid \\escape"
            " ... line 1 column 1 (char 1)": "vllm-project/vllm#43995",
            "Unterminated string starting at": "vllm-project/vllm#47761",
        },
        statuses=(400, 422),
        unless="request body|body is not valid JSON|JSONDecodeError: Expecting value",
    ),
    *_of(
        "template_error",
        {
            "Error rendering prompt with jinja template": "lmstudio-ai/lmstudio-bug-tracker#842",
            "Error: Jinja Exception": "mistralai/mistral-vibe#1006",
            "While executing ... Expression at line 1, column 1 in source": "felinics/Memoh#324",
            "while applying chat template|Failed to apply prompt template"
            "|Failed to apply chat template": "vllm-project/vllm#52489",
            "Value is not callable: null at row 1": "janhq/jan#6123",
            "jinja2.exceptions.TemplateError": "vllm-project/vllm#25108",
        },
        unless=_MEDIA,
        vague=True,
    ),
    *_of(
        "template_error",
        {
            'File "<template>", line 1|jinja2.exceptions|TemplateError|chat template error': (
                "FasterDecoding/Medusa#102"
            ),
        },
        statuses=(400, 422, 500),
        unless=f"{_MEDIA}|TemplateNotFound",
        vague=True,
    ),
)
