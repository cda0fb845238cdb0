SceneObject object
float64 confidence
sensor_msgs/Image mask          # mono8, the size of object.box: 255 on the object, 0 elsewhere.
sensor_msgs/PointCloud2 points  # Its visible surface, if with_points was asked and there is depth.
