"""How an answer ends, in any dialect."""

import re

LAST_EVENT = re.compile(
    rb'\[DONE\][\r\n]|"(?:message_stop"|message-end"|(?:response|interaction)\.completed"'
    rb'|done": ?true|(?:finish|stop)Reason": ?")'
)
"""Marks the event that a client takes for the end of a stream. No JSON string can hold it."""
LONGEST_MARK = 32
WITHHELD = (
    *("refusal", "content_filtered", "guardrail_intervened", "malformed_tool_use"),
    *("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "OTHER"),
    *("MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "malformed_model_output"),
)
"""The finish reasons of an answer that its provider stopped or found malformed."""
