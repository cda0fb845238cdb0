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
    container: ros:jazzy-ros-base
    timeout-minutes: 45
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
          apt-get install -y python3-venv libasound2-plugins pulseaudio pulseaudio-utils
      - name: Build and run colcon test
        run: |
          # shellcheck disable=SC1091
          source /opt/ros/jazzy/setup.bash
          ./run test
