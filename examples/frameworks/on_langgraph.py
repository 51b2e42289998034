"""The LangChain client as a LangGraph graph, whose checkpointer keeps the history."""

import job
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition
from on_langchain import complete, results


def think(state: MessagesState) -> MessagesState:
    return {"messages": [complete(state["messages"])]}


def tools(state: MessagesState) -> MessagesState:
    reply = state["messages"][-1]
    assert isinstance(reply, AIMessage)
    return {"messages": results(reply)}


def main() -> None:
    graph = StateGraph(MessagesState).add_node(think).add_node(tools)
    graph.add_edge(START, "think").add_edge("tools", "think")
    app = graph.add_conditional_edges("think", tools_condition).compile(InMemorySaver())
    for question in job.QUESTIONS:
        state: MessagesState = {"messages": [HumanMessage(question)]}
        app.invoke(state, {"configurable": {"thread_id": "1"}})


if __name__ == "__main__":
    main()
