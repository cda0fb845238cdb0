# Makes an object, or else a box, the topic. With neither, goes back from a photo to the camera.
string object_id
int32[4] box
