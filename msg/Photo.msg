# A still that counts as settled at once, and resets tracking.
string id  # Comes back as the turn's input_id. If it is empty, one is made up.
sensor_msgs/CompressedImage image
