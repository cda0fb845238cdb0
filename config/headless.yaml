# The headless lesson. Each parameter's default and description are in `ros2 param describe`.
/**:
  ros__parameters:
    memory: ":memory:"
