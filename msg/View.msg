# A settled object. Its samples together count as one piece of evidence.
string id
Sample[] samples
Feature[] features  # A cache: whatever is missing is worked out from the samples.
bool colourless
float64 pointed_size  # If the tutor had to point it out: its longer side, as a share of the image's.
bool occluded  # Another object hides a part of it.
