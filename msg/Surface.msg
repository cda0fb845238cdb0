# The part of an object that the camera sees, packed for the views topic. find gives it unpacked.
string id
int32[4] box
uint8[] mask      # One bit for each pixel of the box, row by row, the high bit first.
float32[] points  # x, y, z, x, y, z, ... in metres, in the image's frame.
