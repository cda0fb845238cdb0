# One dialogue move. A field that does not apply is empty.
string act
string attribute
string word
string other
