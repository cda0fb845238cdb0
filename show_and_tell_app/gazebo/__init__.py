"""The table in Gazebo: what is put on it, and how."""
