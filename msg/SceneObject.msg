string id                     # Never repeats, even across restarts.
int32[4] box                  # x0, y0, x1, y1 in pixels; the far edges are exclusive.
int32[] outline               # x, y, x, y, ... in pixels.
string view_id                # Empty until the object has settled.
string surface_id             # On the views topic only.
bool hidden                   # Not in this image; kept for a moment in case it was only covered.
bool clump                    # It may be several things.
bool changing                 # It is moving, or no longer looks like its view.
Belief[] beliefs
bool has_position             # False without depth.
geometry_msgs/Point position  # On its visible surface, in metres, in the header's frame.
geometry_msgs/Vector3 size    # In metres, as the camera sees it: across, down, and in depth.
bool has_oriented_box         # False without depth and a support plane.
OrientedBox oriented_box
