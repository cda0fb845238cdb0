# One look at an object.
uint8[] png             # The crop, with the mask as its alpha channel and black outside it.
float64[] surroundings  # What the pixels around it said about the light.
