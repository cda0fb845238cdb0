cmake_minimum_required(VERSION 3.20)
project(show_and_tell)

if("$ENV{ROS_DISTRO}" MATCHES "^(foxy|galactic|humble|iron)$")
  message(FATAL_ERROR "ROS 2 $ENV{ROS_DISTRO} is not supported; Show and Tell needs Jazzy.")
endif()

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(rosidl_default_generators REQUIRED)

set(message_packages builtin_interfaces geometry_msgs sensor_msgs std_msgs)
foreach(package ${message_packages})
  find_package(${package} REQUIRED)
endforeach()

file(GLOB interfaces RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS msg/*.msg srv/*.srv)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES ${message_packages})

ament_python_install_package(colour_learner)
ament_python_install_package(dialogue_manager)
ament_python_install_package(show_and_tell_app SCRIPTS_DESTINATION lib/${PROJECT_NAME})

# The nodes are for `ros2 run`, but the command belongs on the PATH.
install(PROGRAMS ${CMAKE_INSTALL_PREFIX}/lib/${PROJECT_NAME}/show-and-tell DESTINATION bin)

install(DIRECTORY config launch worlds DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)

if(BUILD_TESTING)
  # pytest is given no path, so that one in PYTEST_ADDOPTS narrows the run.
  set(results ${AMENT_TEST_RESULTS_DIR}/${PROJECT_NAME}/pytest.xunit.xml)
  ament_add_test(pytest
    COMMAND ${Python3_EXECUTABLE} -u -m pytest -o cache_dir=${CMAKE_BINARY_DIR}/pytest
      --junit-xml=${results}
    RESULT_FILE ${results}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    APPEND_ENV AMENT_PREFIX_PATH=${CMAKE_INSTALL_PREFIX}
    TIMEOUT 1800)
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
