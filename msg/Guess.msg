string word
float64 confidence
