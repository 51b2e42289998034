"""The entry points, which must also work in a project that has a `replay` of its own.

`import replay` would find that project's, so these modules load our package by its path.
"""
