# One entry of the memory's history.
uint64 number
string operation  # teach, learn, import, restore, or an operation of Edit.srv. Empty for no change.
string summary    # Such as: forgetting "red"
string word
string other
string[] words    # All that it touched.
Label[] labels    # A lesson's.
