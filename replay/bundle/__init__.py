"""Makes a recording small and safe to share. Nothing here does I/O."""
