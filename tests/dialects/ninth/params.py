"""This API has no setting for a tool choice or for an answer's format."""


def tool_choice(mode, tool):
    return {} if mode == "auto" else None


def answer_format(described):
    return None
