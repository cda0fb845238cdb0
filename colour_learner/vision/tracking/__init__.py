"""Follow objects from frame to frame, and decide which one is being shown."""
