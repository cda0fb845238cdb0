"""Blocking calls to the concept learner's services. None may run on the thread that spins."""

import time
from collections.abc import Callable
from threading import Event
from typing import Any

from rclpy.client import Client

from colour_learner.errors import Refusal, Unconfirmed

PATIENCE_SECONDS = 2.5
"""The tutor hears within three seconds that the concept learner is not answering."""
CHANGE_PATIENCE_SECONDS = 15.0
"""For a learner that is known to be there, and may be waiting for its disk."""
_ATTEMPTS = 4
"""How often a request is sent within its patience."""
_POLL_SECONDS = 0.1


def call(
    client: Client,
    request: Any,
    patience: float = PATIENCE_SECONDS,
    attempts: int = _ATTEMPTS,
    given_up: Callable[[], bool] = lambda: False,
) -> Any:
    """Send a request that changes nothing.

    DDS goes on offering a killed node's service for a while, and what is sent to it is lost, so
    the request is repeated.
    """
    started = time.monotonic()
    if not client.wait_for_service(min(patience, PATIENCE_SECONDS)):
        raise Refusal(f"the concept learner is not there to answer {client.srv_name}")
    answered, futures = Event(), list[Any]()
    while not (answered.is_set() or given_up()) and (age := time.monotonic() - started) < patience:
        if len(futures) <= age / patience * attempts:
            futures.append(client.call_async(request))
            futures[-1].add_done_callback(lambda _: answered.set())
        answered.wait(_POLL_SECONDS)
    for future in futures:
        client.remove_pending_request(future)
    for future in futures:
        if future.done():
            return future.result()
    raise Refusal(f"the concept learner did not answer {client.srv_name} in time")


def accepted(response: Any) -> Any:
    """Return a response, or raise its `error` as a `Refusal`."""
    if response.error:
        raise Refusal(response.error)
    return response


def call_to_change(
    client: Client, request: Any, given_up: Callable[[], bool] = lambda: False
) -> Any:
    """Send a request that changes the memory. After a plain `Refusal`, it never will.

    A request that has been sent cannot be called back. So an empty one goes first, and the real
    one only once that is answered.
    """
    call(client, type(request)(), given_up=given_up)
    try:
        return call(client, request, CHANGE_PATIENCE_SECONDS, 1, given_up)
    except Refusal as error:
        raise Unconfirmed("the concept learner has not said whether it made the change") from error
