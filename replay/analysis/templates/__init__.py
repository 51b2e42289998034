"""What a chat template does with a tool loop, and the verdict on that."""
