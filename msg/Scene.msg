# The objects in one image, the most prominent first.
std_msgs/Header header  # The image's.
uint32 width
uint32 height
SceneObject[] objects
string topic            # The id of the object that is being shown, or empty.
string showing          # Changes when a new dialogue starts. For a photo, the photo's id.
bool still              # A photo, not a camera's frame.
bool looking            # The slow detector is at work, so more objects may come.
bool has_camera         # Perception has had camera frames, even if this is a photo.
string problem          # Why a photo could not be read.
bool needs_models       # Too cluttered for the detector in use; the pretrained models would help.
float64[] plane         # a, b, c, d of the support plane ax + by + cz + d = 0, or empty. (a, b, c) is up.
View[] views            # Sent when new, and when a subscriber joins; keep them by id.
Surface[] surfaces      # Likewise, but on the views topic only.
