string attribute
string word
bool applies true
# For a colour. "main" replaces the object's earlier colours; "also" adds another large area, and
# "lesser" a small part.
string extent "main"
