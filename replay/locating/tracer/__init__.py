"""The code that runs inside the app, where it is copied as the package `_hopreplay_tracer`.

It uses the standard library alone, and never calls the app's code: no property, `__repr__`,
`__iter__` or `__eq__`.
"""
