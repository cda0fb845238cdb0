# A word that applies to an object.
string word
float64 confidence
bool sure  # The object looks enough like the word's own examples to act on.
