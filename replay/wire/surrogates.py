"""A model can issue half of an emoji, which neither UTF-8 nor YAML can hold."""


def escaped(text: str) -> str:
    """For JSON, in which the escape means the same."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def replaced(text: str) -> str:
    return text.encode(errors="replace").decode()
