"""Camera model, points, the support plane, and where each object stands."""
