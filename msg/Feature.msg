string key        # The feature's name and version.
float32[] values
