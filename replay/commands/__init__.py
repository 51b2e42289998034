"""One module a command. Each wires the layers below, returns values and never prints."""
