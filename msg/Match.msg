SceneObject object
float64 confidence
