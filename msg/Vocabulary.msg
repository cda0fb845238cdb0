Word[] words
string mode      # teach, visitor, answer_only or paused.
string viewpoint "same"  # Or opposite: the speaker faces the robot across the table.
string memory    # The memory file, on the concept learner's machine; empty if nothing is kept.
string learner
string instance  # Changes when the concept learner restarts.
uint64 revision  # Orders the messages of one instance.
uint64 edition   # Changes with every edit, undo, redo and import, but not with a new lesson.
