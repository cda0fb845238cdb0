# A box that stands on the support plane.
geometry_msgs/Pose pose     # Of its centre. z is the plane's normal, and x is along its length.
geometry_msgs/Vector3 size  # Length, width and height in metres; the length is at least the width.
float64 yaw                 # Radians about the normal, from the frame's x axis to its own; within pi/2.
