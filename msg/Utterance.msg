# Something that the tutor said or typed.
string id                       # Comes back as the turn's input_id. A repeated id is ignored.
string text
builtin_interfaces/Time onset   # When the tutor began; zero for just now.
builtin_interfaces/Time sent    # On the same clock. Only the difference is used.
float64 confidence 1.0
string tutor                    # Who spoke, if not the node's own tutor.
bool spoken                     # It came through a recogniser, so its spelling is a guess.
bool addressed true             # False for an open microphone.
string[] doubtful_words         # New words in the text ...
string[] sound_alikes           # ... and the known word that each may be.
