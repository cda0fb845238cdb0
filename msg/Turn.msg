# The robot's one reply to a show or an utterance. It may be silent.
string input_id
Act[] heard
Act[] acts
string text
string tutor_text       # The utterance that this answers.
string object_id
string[] attributes     # For each of these ...
float64[] confidences   # ... the confidence in the best guess before this turn.
string[] guessed_right  # Attributes that this turn settled, by how the robot had guessed.
string[] guessed_wrong
float64 cost            # The tutor's effort in this turn.
string error            # Why the input was refused, or why what it taught was not stored.
