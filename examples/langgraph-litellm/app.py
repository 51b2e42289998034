"""A LangGraph agent with a SQLite checkpointer, behind a gateway. It never imports hopreplay."""

import json
import os
import sys

from deepseek_fix import ChatDeepSeekWithReasoning
from langchain_core.messages import HumanMessage
from langchain_core.tools import tool
from langchain_deepseek import ChatDeepSeek
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from pydantic import SecretStr


@tool
def get_weather(city: str) -> str:
    """Current weather of a city."""
    return f"It is 24 °C and raining in {city}."


def main() -> None:
    job = json.load(sys.stdin.buffer)
    chat = ChatDeepSeekWithReasoning if "--fixed" in sys.argv else ChatDeepSeek
    model = chat(
        model="assistant",
        base_url=os.environ["GATEWAY_URL"],
        api_key=SecretStr(os.environ["LITELLM_MASTER_KEY"]),
        streaming=job["stream"],
    ).bind_tools([get_weather])

    def think(state: MessagesState) -> MessagesState:
        return {"messages": [model.invoke(state["messages"])]}

    graph = StateGraph(MessagesState).add_node(think).add_node(ToolNode([get_weather]))
    graph.add_edge(START, "think").add_edge("tools", "think")
    graph.add_conditional_edges("think", tools_condition)
    with SqliteSaver.from_conn_string(os.environ["CHECKPOINTS"]) as checkpointer:
        app = graph.compile(checkpointer)
        for turn in job["turns"]:
            state: MessagesState = {"messages": [HumanMessage(turn["user"])]}
            app.invoke(state, {"configurable": {"thread_id": job["conversation"]}})


if __name__ == "__main__":
    main()
