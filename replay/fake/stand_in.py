"""A stand-in for DeepSeek's API: its own validator, renderer and parser around a script."""

import json
import uuid
from collections.abc import Iterator

import deepseek_recipe as recipe

from replay.fake.player import answered, streamed
from replay.fake.scripted import ScriptedModel
from replay.model import JSON, Answer, Exchange, Request
from replay.wire import sse


class StandIn(ScriptedModel):
    def _answer(self, incoming: Exchange, request: Request) -> Exchange:
        try:
            converted = convert(json.loads(incoming.request))
        except recipe.ConversionError as refusal:
            return answered(incoming, refusal.status_code, json.loads(refusal.body))
        except ValueError as error:
            return self._error(incoming, 400, str(error))

        reply_id = str(uuid.uuid4())
        whole = recipe.ChatCompletionResponse(reply_id, request.model, 0, 0, 0)
        generator = recipe.ChatCompletionRequest.chunk_generator(converted, reply_id, request.model)
        parser = recipe.StreamProcessor(generator, converted.parsing_options)
        events, search = [], self._script.search(request)
        for piece in _inference(_raw_output(converted, self._script.answer(search, request))):
            for chunk in parser.push(piece):
                assert isinstance(chunk, recipe.ChatCompletionChunk)
                events.append(f"data: {chunk.to_json()}\n\n")
                whole.accumulate(chunk)  # last, since it consumes the chunk
        body = json.loads(whole.to_json())
        self._remember(search, request, body, self._contracts.of(request, incoming.url))
        if request.stream:
            return streamed(incoming, [*events, sse.DONE])
        return answered(incoming, 200, body)


def convert(body: JSON) -> recipe.ConversationRequest:
    """Validate as the API does. Any model name is taken, so that an alias can run offline."""
    versions = recipe.ModelVersion
    name = str(body.get("model"))
    version = versions.DeepseekV41Flash if "flash" in name.lower() else versions.DeepseekV4Pro
    strict = recipe.ConversionOptions(
        reasoning_content_behavior=recipe.ReasoningContentBehavior.Reject
    )
    return recipe.ChatCompletionRequest(body).convert(strict.with_model_alias(name, version))


def _render(request: recipe.ConversationRequest, conversation: recipe.Conversation) -> str:
    pro = request.model_version == recipe.ModelVersion.DeepseekV4Pro
    encoding = recipe.DeepseekV4Encoding() if pro else recipe.DeepseekV41Encoding()
    return encoding.render_conversation(conversation).prompt


def _raw_output(request: recipe.ConversationRequest, answer: Answer) -> str:
    """Return what a model would generate for `answer`: what the turn adds to a prompt."""
    thinking = request.conversation.thinking_mode
    calls = [recipe.ToolCall("", call.name, call.arguments) for call in answer.calls]
    reasoning = (answer.reasoning or "") if thinking else None
    turn = recipe.AssistantMessage(answer.content or "", reasoning, calls or None)

    def prompt(*messages: recipe.Message) -> str:
        tools = [recipe.ToolDefinition("any")]  # without one, the renderer drops reasoning
        history = [recipe.UserMessage("?"), *messages]
        return _render(request, recipe.Conversation(history, thinking_mode=thinking, tools=tools))

    added = prompt(turn).removeprefix(prompt())
    return added.partition(recipe.SpecialToken.Eos.default_str())[0]


def _inference(text: str) -> Iterator[recipe.InferenceChunk]:
    yield recipe.InferenceChunk.ready()
    yield from (recipe.InferenceChunk.text(piece, 0) for piece in sse.fragments(text))
    yield recipe.InferenceChunk.finish(recipe.InferenceFinishReason.Stop)
