"""Making a recording small, and safe to hand to a stranger. Values in, values out."""
