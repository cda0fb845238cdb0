"""Frame to screen: how late and how often the page paints a 30 Hz camera's frames, on loopback.

python benchmarks/page.py [--ros | --crowd]

The delay runs from a frame's due time at the camera, through perception and the learner, until
headless Chromium has painted it with its outlines and words. --ros needs the built workspace.
--crowd times the page alone: it is handed 40 named objects that all move in every frame.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event, Thread

import click
import cv2
import numpy as np

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"

from colour_learner.values import Belief, Guess, Scene, SceneObject, View
from colour_learner.vision.images.frame import Frame
from colour_learner.vision.samples import Image
from show_and_tell_app.table import Table
from support.page import Served, Tab, chromium

RATE = 30
SECONDS = 10
CROWD = 40
THINGS = [("red", "cube", (150, 250)), ("blue", "ball", (320, 330)), ("green", "star", (490, 250))]

# Of the frames drawn between two paints, only the last is seen. The timeout runs after the paint.
RECORD_PAINTS = """async () => {
    const {on} = await import("./robot.js");
    let newest = 0;
    window.delays = [];
    on(["frame"], ({frame: {stamp}}) => {
        newest = stamp;
        requestAnimationFrame(() => {
            if (stamp && stamp === newest) setTimeout(() => delays.push(Date.now() - stamp));
        });
    });
}"""
FREEZE = "seconds => { for (const end = Date.now() + 1000 * seconds; Date.now() < end; ); }"

Send = Callable[[Image, int], object]


@contextmanager
def in_one_process() -> Iterator[tuple[str, Send, list[object]]]:
    """The page's address, the way in for frames, and the scenes that the robot has made."""
    with closing(Served()) as served:
        robot, scenes = served.robot, []
        robot.scene_listeners.append(lambda *_: scenes.append(None))
        yield served.url, lambda image, ns: robot.see(Frame(image, time.monotonic(), ns)), scenes


@contextmanager
def with_a_crowd() -> Iterator[tuple[str, Send, list[object]]]:
    belief = Belief((Guess("light blue", 0.9), Guess("blue", 0.1)), fits=True)
    circle = [(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 30)]

    def thing(number: int, sway: int) -> SceneObject:
        x, y = 45 + 78 * (number % 8) + sway, 50 + 92 * (number // 8)
        outline = tuple((int(x + 20 * dx), int(y + 20 * dy)) for dx, dy in circle)
        box, view = (x - 20, y - 20, x + 20, y + 20), View(str(number), ())
        return SceneObject(str(number), box, outline, view, beliefs={"colour": belief})

    crowds = [tuple(thing(number, sway) for number in range(CROWD)) for sway in range(10)]
    with closing(Served()) as served:
        scenes: list[object] = []

        def send(image: Image, stamp_ns: int) -> None:
            objects = crowds[abs(len(scenes) % 18 - 9)]
            scenes.append(None)
            for listener in served.robot.scene_listeners:
                listener(image, Scene(objects, "0", width=640, height=480, stamp_ns=stamp_ns))

        yield served.url, send, scenes


@contextmanager
def over_ros() -> Iterator[tuple[str, Send, list[object]]]:
    from sensor_msgs.msg import Image as ImageMessage
    from show_and_tell import msg

    from show_and_tell_app.nodes import qos
    from show_and_tell_app.nodes.conversions.images import image_to_msg
    from show_and_tell_app.nodes.conversions.scenes import header_to_msg
    from support.ros import Graph

    with closing(Graph()) as graph:
        graph.start_robot()
        url = graph.start("page", port=0).log.wait(lambda line: "http://" in line).split()[-1]
        camera = graph.node.create_publisher(ImageMessage, "image", qos.NEWEST)

        def send(image: Image, stamp_ns: int) -> None:
            camera.publish(image_to_msg(image, header_to_msg(stamp_ns, "camera")))

        yield url, send, graph.listen(msg.Scene, "scene", qos.SCENES).items


@contextmanager
def filming(images: list[Image], send: Send) -> Iterator[None]:
    """Like a camera, it does not wait: a robot that is late gets the newest frame."""
    done = Event()

    def film() -> None:
        number = 0
        while not done.wait(max(0.0, (number + 1) / RATE - time.time())):
            number = max(number + 1, int(time.time() * RATE))
            send(images[number % len(images)].copy(), number * 10**9 // RATE)

    camera = Thread(target=film)
    camera.start()
    try:
        yield
    finally:
        done.set()
        camera.join()


@click.command(help=__doc__, context_settings={"allow_extra_args": True})
@click.option("--ros", is_flag=True, help="Run the parts as nodes.")
@click.option("--crowd", is_flag=True, help="Time the page alone, with 40 objects.")
def main(ros: bool, crowd: bool) -> None:
    cv2.setNumThreads(1)
    table = Table(0)
    things, setting = [table.thing(*thing) for thing in THINGS], table.setting()
    images = [table.picture(things, setting).image for _ in range(RATE)]
    robot = with_a_crowd if crowd else over_ros if ros else in_one_process
    with robot() as (url, send, scenes), chromium() as browser:
        tab = Tab(browser, url)
        for colour, shape, _ in THINGS:
            tab.show(table.next(colour, shape).image)
            tab.say(f"this is a {colour} {shape}")

        def robot_rate(wait: Callable[[], object]) -> float:
            count, start = len(scenes), time.monotonic()
            wait()
            return (len(scenes) - count) / (time.monotonic() - start)

        with filming(images, send):
            tab.button("Robot's camera").click()
            tab.expect(tab.find(".tag", has_text="%")).to_have_count(
                CROWD if crowd else len(THINGS)
            )
            tab.page.evaluate(RECORD_PAINTS)
            watched = robot_rate(lambda: time.sleep(SECONDS))
            delays = tab.page.evaluate("delays")
            frozen = robot_rate(lambda: tab.page.evaluate(FREEZE, SECONDS / 2))
            tab.page.close()
            alone = robot_rate(lambda: time.sleep(SECONDS / 2))
    median, late = np.percentile(delays, [50, 95])
    print(f"Frame to screen: median {median:.0f} ms, 95th percentile {late:.0f} ms (under 150)")
    print(f"Painted: {len(delays) / SECONDS:.1f} frames a second (15 or more)")
    print(
        f"The robot's own rate: {alone:.1f} a second with no browser, {watched:.1f} with one,"
        f" {frozen:.1f} with one that is frozen"
    )


if __name__ == "__main__":
    main()
