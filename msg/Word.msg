string word
string attribute
uint32 examples
