# A settled object. Its samples together count as one piece of evidence.
string id
Sample[] samples
Feature[] features  # A cache: whatever is missing is worked out from the samples.
bool colourless
