"""ChatDeepSeek parses reasoning and never sends it back. This subclass does."""

from typing import Any

from langchain_core.language_models import LanguageModelInput
from langchain_deepseek import ChatDeepSeek


class ChatDeepSeekWithReasoning(ChatDeepSeek):
    def _get_request_payload(self, input_: LanguageModelInput, **options: Any) -> dict[str, Any]:
        payload = super()._get_request_payload(input_, **options)
        history = self._convert_input(input_).to_messages()
        for held, sent in zip(history, payload["messages"], strict=True):
            if (reasoning := held.additional_kwargs.get("reasoning_content")) is not None:
                sent["reasoning_content"] = reasoning
        return payload
