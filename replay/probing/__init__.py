"""`probe`: measuring what a live endpoint issues, refuses and ignores."""
