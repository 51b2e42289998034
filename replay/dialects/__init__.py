"""The registry of wire formats: all that other packages may import of them.

A dialect is one package here, which exports a `Dialect` and is listed in `registry.py`.
"""

from replay.dialects.bedrock import ERROR_HEADER as BEDROCK_ERROR_HEADER
from replay.dialects.bedrock import Route as BedrockRoute
from replay.dialects.bedrock import error_headers, stream_opening
from replay.dialects.bedrock import route_at as bedrock_route
from replay.dialects.bedrock import status_of as bedrock_status
from replay.dialects.bedrock import url_of as bedrock_url
from replay.dialects.chat import DIALECT as CHAT
from replay.dialects.chat import raw_output, template_trials
from replay.dialects.chat.probe_trials import NAMES as REASONING_NAMES
from replay.dialects.chat.proof_requests import (
    IN_FIRST_ANSWER,
    fields_holding,
    spellings,
    with_fields,
)
from replay.dialects.chat.state import IN_ID as SIGNATURE_IN_ID
from replay.dialects.chat.state import PLAIN as PLAIN_REASONING
from replay.dialects.chat.traced import reply_around, with_pieces_joined
from replay.dialects.demands import demands_of, room_for_reasoning
from replay.dialects.dialect import MALFORMED, Block, Dialect, Harmless, Layout, Loss, NotStored
from replay.dialects.ollama import CONTRACTS as OLLAMA_CONTRACTS
from replay.dialects.parts import standard_base64, without_tags
from replay.dialects.parts import tagged as reasoning_in_tags
from replay.dialects.portable import (
    FINAL_ANSWER_TOOLS,
    allows_calls,
    answer_schema,
    end_user,
    final_answer_tools,
    forced_tool,
    self_contained,
    server_tools,
    signed_parameters,
    system_prompt,
    without_tools,
)
from replay.dialects.portable import settings as portable_settings
from replay.dialects.portable import tool_names as offered_tool_names
from replay.dialects.portable import tools as client_tools
from replay.dialects.probe_trials import CALL_ID as PROBE_CALL_ID
from replay.dialects.probe_trials import OTHER_ID as PROBE_OTHER_ID
from replay.dialects.probe_trials import Trials as ProbeTrials
from replay.dialects.proving import Probing
from replay.dialects.registry import (
    ALL_KEYS,
    DEFAULT_DIALECT,
    DIALECTS,
    FINISH_REASONS,
    LAST_EVENT,
    LONGEST_MARK,
    PROVING,
    DialectName,
    Store,
    dialect_at,
    dialect_of,
    error_body,
    is_displaced,
    read_reply,
    read_request,
    refusal_at,
    restored,
    resumed_reply,
    side_answer,
    status_phrase,
    written_reply,
)
from replay.dialects.responses.web_socket import SocketCall, SocketFrame, socket_calls
from replay.dialects.sniffing import (
    dialect_of_reply,
    dialect_of_request,
    dialect_of_response,
    is_cut_request,
    is_cut_response,
    is_event,
    is_model_traffic,
    is_response,
    is_stream_as_array,
    request_around,
)
from replay.dialects.splitting import INERT, Rewriter, item_hashes, last_turn
from replay.dialects.splitting import split as split_request
from replay.dialects.step_params import unwritable_params, with_step_params
