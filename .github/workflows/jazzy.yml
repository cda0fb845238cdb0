name: Jazzy

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  colcon-test:
    runs-on: ubuntu-24.04
    container:
      image: ros:jazzy-ros-base
      options: --privileged  # The two-machine and Gazebo tests make network namespaces.
    env:
      # Any other skip is a failure. Ubuntu's browsers are snaps, which a container cannot run.
      SHOW_AND_TELL_MAY_SKIP: chromium|firefox|rmem_max|the data sets
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install the dependencies
        run: |
          apt-get update
          rosdep update --rosdistro jazzy
          rosdep install --from-paths . --ignore-src --rosdistro jazzy -y
          apt-get install -y python3-venv espeak-ng curl openssl libasound2-plugins pulseaudio \
            libegl1 libegl-mesa0 libgl1-mesa-dri
      - name: Build and run colcon test
        run: |
          # shellcheck disable=SC1091
          source /opt/ros/jazzy/setup.bash
          ./run setup --models
          ./run test
