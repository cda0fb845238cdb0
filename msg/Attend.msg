# Makes an object, or else a box, the topic. A box of one pixel is a click.
# With neither, goes back from a photo to the camera.
string object_id
int32[4] box
