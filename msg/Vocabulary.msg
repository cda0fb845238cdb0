Word[] words
string mode      # teach, visitor, answer_only or paused.
string memory    # The memory file, on the concept learner's machine; empty if nothing is kept.
string learner
string instance  # Changes when the concept learner restarts.
uint64 revision  # Orders the messages of one instance.
