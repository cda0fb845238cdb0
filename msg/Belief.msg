# What the robot makes of one attribute of one object.
string attribute
string word         # Empty for "I have no word for this".
float64 confidence  # In the best guess.
Guess[] guesses     # Best first.
float64 novelty     # The chance that the right word has not been taught yet.
float64 worth       # What knowing the right word would gain, in units of tutor cost.
bool sure           # The object looks enough like the word's own examples to act on.
WordSupport[] words # Where an object can have several, as with colours: each, the main one first.
