"""The scenario for a chain that names none: one call to the first tool that it offers."""

from replay.config.scenarios import ScenarioFile, build
from replay.dialects import portable
from replay.fake.tool_choice import call_to
from replay.model import Request, Scenario, Tool


def tool_loop(request: Request | None = None) -> Scenario:
    """Return the scenario. Until a request offers tools, its call names a placeholder tool."""
    tool = (request and next(portable.tools(request), None)) or Tool("tool", "", {})
    call = {"name": tool.name, "arguments": call_to(tool).arguments}
    steps = [
        {"user": "(the chain's own prompt)"},
        {"assistant": {"reasoning": "A tool can settle this, so I call it.", "tool_calls": [call]}},
        {"tool": {"name": tool.name, "result": "(the chain's own result)"}},
        {"assistant": {"reasoning": "The result is all that I needed.", "content": "Done."}},
    ]
    spec = ScenarioFile.model_validate({"tools": [{"name": tool.name}], "steps": steps})
    return build("tool-loop", spec, stream=False)
