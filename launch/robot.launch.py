"""The robot's nodes, with your camera."""

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch_ros.actions import Node

from show_and_tell_app.components.settings import (
    DialogueSettings,
    LearnerSettings,
    PerceptionSettings,
)
from show_and_tell_app.nodes import launching
from show_and_tell_app.nodes.launching import argument, is_on, specs
from show_and_tell_app.page.settings import PageSettings

SETTINGS = [
    *specs(LearnerSettings, "memory", "mode", "viewpoint", "target_frame"),
    *specs(PerceptionSettings, "rectified"),
    *specs(DialogueSettings, "policy", "seed"),
    *specs(PageSettings, "port"),
]
GROUPS = {
    "all": ["perception", "concept_learner", "dialogue_policy"],
    "perception": ["perception"],
    "rest": ["concept_learner", "dialogue_policy"],
}


def start_nodes(context: LaunchContext) -> list[Node]:
    given = context.launch_configurations
    names = [
        *GROUPS[given["nodes"]],
        *(["speech_in", "speech_out"] if is_on(context, "voice") else []),
        *(["page"] if is_on(context, "page") else []),
    ]
    folder, slash, _ = given["camera"].removesuffix("/compressed").rpartition("/")
    remappings = [
        ("image", given["camera"]),
        ("depth", given["depth"]),
        ("camera_info", given["camera_info"] or f"{folder}{slash}camera_info"),
    ]
    return [launching.node(context, name, SETTINGS, remappings) for name in names]


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            argument("camera", "image", "The colour topic: Image or CompressedImage."),
            argument("depth", "depth", "A depth topic that is aligned with it."),
            argument("camera_info", "", "By default, camera_info beside the camera's topic."),
            argument("namespace", "", "Each namespace has topics and a memory of its own."),
            argument("voice", False, "Hear and speak."),
            argument("page", False, "Serve the teaching page."),
            argument("use_sim_time", False, "Follow /clock."),
            DeclareLaunchArgument(
                "nodes",
                default_value="all",
                choices=list(GROUPS),
                description="Which to start here, when perception has a machine of its own.",
            ),
            launching.params_file_argument("robot.yaml"),
            *launching.setting_arguments(SETTINGS),
            OpaqueFunction(function=start_nodes),
        ]
    )
