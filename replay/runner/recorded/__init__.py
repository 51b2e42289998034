"""The work of the commands that read stored files. Nothing here starts or calls anything."""
