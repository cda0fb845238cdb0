string attribute
string word
bool applies true
